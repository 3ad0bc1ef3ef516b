// Git repositories made on the spot, so that what would be downloaded is cloned from the disk.
#pragma once

#include <string>

#include "cmake/consumer.hpp"

namespace gameship::test {

/// Copies Gameship's sources, without its tests, into `folder` of the sandbox.
void copy_gameship(const Sandbox& sandbox, const std::string& folder);

/// Makes `folder` a repository with one commit and that tag.
void commit_and_tag(const Sandbox& sandbox, const std::string& folder, const std::string& tag);

/// Gives the variables under which Git clones each pinned library from the copy in GAMESHIP_TEST_SOURCES, which
/// tests/cmake/get-sources prepares.
[[nodiscard]] Variables mirror_pinned_libraries(const Sandbox& sandbox);

}  // namespace gameship::test
