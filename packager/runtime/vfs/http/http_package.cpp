#include <gameship/vfs_http.hpp>

#include "common/base/xxhash.hpp"
#include "common/formats/manifest.hpp"
#include "runtime/paths/layout.hpp"
#include "runtime/vfs/http/client.hpp"
#include "runtime/vfs/virtual_path.hpp"

namespace gameship {
namespace {

constexpr std::uint64_t max_fetched_manifest_size = std::uint64_t{512} << 20;

Result<Bytes> fetch_checked(const vfs::HttpClient& client, const ManifestFile& file) {
  Result<std::string> content = client.get(file.path, file.size);
  if (!content && content.error().code != std::errc::value_too_large) return content.error();
  if (content && content->size() == file.size && XXH3_64bits(content->data(), content->size()) == file.hash) {
    return Bytes(std::move(*content));
  }
  return vfs::vfs_error(std::errc::illegal_byte_sequence,
                        "'" + client.shown(file.path) + "' does not have the size and hash that the manifest gives");
}

class HttpPackage final : public Package {
 public:
  HttpPackage(std::unique_ptr<vfs::HttpClient> client, std::string root, std::vector<ManifestFile> files)
      : client_(std::move(client)), root_(std::move(root)), files_(std::move(files)) {}

  [[nodiscard]] std::string name() const override { return client_->shown(root_); }
  [[nodiscard]] std::size_t file_count() const override { return files_.size(); }
  [[nodiscard]] std::string_view file_path(std::size_t file) const override {
    return *vfs::path_below(files_[file].path, root_);
  }
  [[nodiscard]] Result<std::uint64_t> file_size(std::size_t file) const override { return files_[file].size; }
  [[nodiscard]] Result<Bytes> read(std::size_t file) const override { return fetch_checked(*client_, files_[file]); }
  [[nodiscard]] bool is_data_folder() const override { return true; }

 private:
  std::unique_ptr<vfs::HttpClient> client_;
  std::string root_;
  std::vector<ManifestFile> files_;
};

}  // namespace

Result<std::shared_ptr<Package>> open_http(std::string url, const HttpOptions& options) {
  auto client = std::make_unique<vfs::HttpClient>(std::move(url), options);
  const Result<std::string> text = client->get(manifest_name, max_fetched_manifest_size);
  if (!text) return text.error();
  Result<Manifest> manifest = read_manifest(*text);
  if (!manifest) {
    return Error{"cannot read '" + client->shown(manifest_name) + "': " + manifest.error().message,
                 manifest.error().code};
  }
  const Roots roots = roots_of_release(manifest->settings);
  const RootFolder& wanted = roots[root_of(options.root)];
  std::string root = join_path(manifest->roots, wanted.to);
  const std::string packed_root = join_path(manifest->roots, wanted.package());
  for (const ManifestFile& file : manifest->files) {
    if (file.path != packed_root) continue;
    Result<Bytes> package = fetch_checked(*client, file);
    if (!package) return package.error();
    return open_zip(std::move(*package), client->shown(file.path));
  }
  std::erase_if(manifest->files, [&](const ManifestFile& file) {
    const std::vector<std::string>& others = manifest->not_assets;
    return roots.holder_of(path_below(file.path, manifest->roots).value_or("")).first != wanted.id ||
           std::binary_search(others.begin(), others.end(), file.path);
  });
  if (manifest->files.empty()) {
    return vfs::vfs_error(std::errc::no_such_file_or_directory,
                          "'" + client->shown(manifest_name) + "' lists no files in '" + root + "'");
  }
  return std::shared_ptr<Package>(
      std::make_shared<HttpPackage>(std::move(client), std::move(root), std::move(manifest->files)));
}

}  // namespace gameship
