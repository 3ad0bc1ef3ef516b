#pragma once

#include <memory>

#include "common/formats/zip/source.hpp"
#include "tool/plan/source.hpp"

namespace gameship::tool {

/// The bytes of a zip, for a zip::Reader, in memory that does not grow with its size.
[[nodiscard]] std::shared_ptr<const zip::Source> zip_bytes_of(const Source& zip);

}  // namespace gameship::tool
