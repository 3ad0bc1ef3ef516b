#include <gameship/vfs_package.hpp>

namespace gameship {

Result<Stream> Package::open(std::size_t file) const {
  Result<Bytes> content = read(file);
  if (!content) return content.error();
  return Stream(std::move(*content));
}

}  // namespace gameship
