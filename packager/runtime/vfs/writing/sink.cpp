#include "runtime/vfs/writing/sink.hpp"

#include <optional>
#include <utility>

#include "common/base/files.hpp"

namespace gameship::vfs {
namespace {

Result<> naming(const fs::path& file, const Result<>& done) {
  if (done) return done;
  return Error{"cannot write '" + to_text(file) + "': " + done.error().code.message(), done.error().code};
}

class ReplacingSink final : public Sink {
 public:
  ReplacingSink(os::File file, fs::path target, FileNotice notice)
      : temporary_(to_path(file.name())),
        target_(std::move(target)),
        file_(std::move(file)),
        notice_(std::move(notice)) {}
  ~ReplacingSink() override {
    file_.reset();
    if (!is_in_place_) (void)os::remove(temporary_);
  }

  Result<> write(std::uint64_t offset, std::string_view bytes) override {
    return naming(target_, file_->write(offset, bytes));
  }

  Result<> commit() override {
    Result<> done = file_->sync();
    if (done) done = file_->close();
    if (done) done = create_folders(target_.parent_path());
    if (done) done = os::rename(temporary_, target_);
    is_in_place_ = done.has_value();
    return done ? notice_() : naming(target_, done);
  }

 private:
  fs::path temporary_, target_;
  std::optional<os::File> file_;
  FileNotice notice_;
  bool is_in_place_ = false;
};

class AppendingSink final : public Sink {
 public:
  AppendingSink(os::File file, FileNotice notice) : file_(std::move(file)), notice_(std::move(notice)) {}

  Result<> write(std::uint64_t /*offset*/, std::string_view bytes) override {
    // Another program may have added to the file.
    const Result<os::Status> status = file_.status();
    return status ? file_.write(status->stamp.size, bytes) : status.error();
  }

  Result<> commit() override {
    Result<> done = file_.sync();
    if (done) done = file_.close();
    return done ? notice_() : done;
  }

 private:
  os::File file_;
  FileNotice notice_;
};

class MemorySink final : public Sink {
 public:
  explicit MemorySink(std::function<Result<>(std::string)> store) : store_(std::move(store)) {}

  Result<> write(std::uint64_t offset, std::string_view bytes) override {
    content_.replace(appends ? content_.size() : static_cast<std::size_t>(offset), bytes.size(), bytes);
    return {};
  }
  Result<> flush() override { return appends ? commit() : Result<>(); }
  Result<> commit() override { return store_(std::exchange(content_, {})); }

 private:
  std::function<Result<>(std::string)> store_;
  std::string content_;
};

}  // namespace

Result<std::unique_ptr<Sink>> replacing_sink(const fs::path& file, FileNotice notice) {
  // The file's own folders are made at the end, so that a discarded stream leaves none.
  fs::path folder = file.parent_path();
  while (folder.has_relative_path() && !is_folder(folder)) folder = folder.parent_path();
  Result<os::File> temporary = os::File::create(folder / ("." + unique_word() + std::string(temporary_suffix)));
  if (!temporary) return naming(file, temporary.error()).error();
  return std::unique_ptr<Sink>(std::make_unique<ReplacingSink>(std::move(*temporary), file, std::move(notice)));
}

Result<std::unique_ptr<Sink>> appending_sink(const fs::path& file, FileNotice notice) {
  if (const Result<> made = create_folders(file.parent_path()); !made) return made.error();
  Result<os::File> opened = os::File::lock(file);
  if (!opened) return opened.error();
  return std::unique_ptr<Sink>(std::make_unique<AppendingSink>(std::move(*opened), std::move(notice)));
}

std::unique_ptr<Sink> memory_sink(std::function<Result<>(std::string)> store) {
  return std::make_unique<MemorySink>(std::move(store));
}

}  // namespace gameship::vfs
