#include "tool/plan/source.hpp"

#include <algorithm>

#include "common/base/files.hpp"
#include "tool/base/fail.hpp"
#include "tool/base/wording.hpp"

namespace gameship::tool {
namespace {

/// The change time is left out, as a virus scanner or a cloud drive moves it when a file is merely read.
bool is_as_scanned(const os::File& file, const Source& source) {
  os::Stamp now = file.status()->stamp;
  now.changed = source.stamp.changed;
  return now == source.stamp;
}

}  // namespace

void fail_as_changed(const Source& source) {
  fail("'{}' changed while it was being read; run again when nothing is writing to it", source.shown());
}

Source Source::on_disk(const fs::path& path) {
  const fs::path full = tidy_path(path);
  const os::Status status = os::status(full).value();
  if (status.kind == os::Kind::missing) fail("cannot read '{}': there is no such file", shown_path(full));
  if (status.kind != os::Kind::file) fail("cannot read '{}': it is not a regular file", shown_path(full));
  const std::string folder = shown_path(full.parent_path());
  return {.home = std::make_shared<SourceHome>(SourceHome{full.parent_path(), folder == "." ? "" : folder}),
          .name = to_text(full.filename()),
          .stamp = status.stamp,
          .is_linked = os::status(full, os::Links::keep)->kind == os::Kind::link};
}

Source Source::in_memory(std::string content, std::string shown) {
  return in_memory(Bytes(std::move(content)), std::move(shown));
}

Source Source::in_memory(Bytes content, std::string shown) {
  const os::Stamp stamp{.size = content.size()};
  return {.home = std::make_shared<SourceHome>(SourceHome{.shown = std::move(shown), .memory = std::move(content)}),
          .stamp = stamp};
}

Source Source::in_zip(std::shared_ptr<const SourceHome> zip, const zip::Entry& entry, const os::Stamp& zip_stamp) {
  Source source{.home = std::move(zip), .entry = &entry, .stamp = zip_stamp};
  source.stamp.size = entry.size;
  return source;
}

fs::path Source::path() const { return is_on_disk() ? home->path / to_path(name) : fs::path(); }

fs::path Source::real_path() const {
  if (!is_on_disk()) return {};
  return home->real.empty() ? os::real_path(path()).value_or(path()) : home->real / to_path(name);
}

std::string Source::shown() const { return join_path(home->shown, entry != nullptr ? entry->name : name); }

std::string Source::read(std::uint64_t limit) const {
  // Only the zip reader knows whether to believe the size that an entry claims.
  if (entry != nullptr && limit >= size()) return std::string(map().text());
  std::string content(static_cast<std::size_t>(std::min(limit, size())), '\0');
  SourceReader(*this).read(0, content.data(), content.size());
  return content;
}

Bytes Source::map() const {
  if (entry != nullptr) return home->zip->read(*entry).value();
  if (!is_on_disk()) return home->memory;
  // Below this, a mapping costs more than a copy.
  if (size() <= (64 << 10)) return Bytes(read());
  const os::File file = os::File::open(path()).value();
  if (!is_as_scanned(file, *this)) fail_as_changed(*this);
  return file.map().value();
}

const os::Folder& FolderCache::folder_of(const Source& source) {
  if (source.home != home_) {
    folder_.reset();
    home_.reset();
    folder_ = os::Folder::open(source.home->path).value();
    home_ = source.home;
  }
  return *folder_;
}

SourceReader::SourceReader(const Source& source, FolderCache* folders) : source_(source) {
  if (source.entry != nullptr) {
    stream_ = source.home->zip->stream(*source.entry).value();
  } else if (source.is_on_disk()) {
    file_ = (folders != nullptr ? folders->folder_of(source).open_file(source.name) : os::File::open(source.path()))
                .value();
  }
}

void SourceReader::read(std::uint64_t offset, char* buffer, std::size_t count) {
  const std::size_t got = file_     ? file_->read(offset, buffer, count).value()
                          : stream_ ? stream_->read(offset, buffer, count).value()
                                    : source_.home->memory.text().copy(buffer, count, static_cast<std::size_t>(offset));
  if (got != count || (file_ && !is_as_scanned(*file_, source_))) fail_as_changed(source_);
}

}  // namespace gameship::tool
