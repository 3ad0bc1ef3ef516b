// A release on a static web server as a package. Link gameship::vfs_http, which needs libcurl.
#pragma once

#include <chrono>
#include <gameship/paths.hpp>
#include <gameship/vfs.hpp>
#include <optional>
#include <string>

namespace gameship {

struct HttpOptions {
  /// The root of the release that the package holds.
  AssetRoot root = AssetRoot::project;
  /// How long the server may take to connect, or go without sending.
  std::chrono::milliseconds stall_timeout = std::chrono::seconds(15);
  /// How long one file may take in all.
  std::chrono::milliseconds timeout = std::chrono::minutes(10);
  /// Without it, libcurl follows the environment's `https_proxy` and the like. An empty one means no proxy.
  std::optional<std::string> proxy = {};
};

/// Fetches the manifest from the release folder at `url`. Each read then fetches one file, and checks its size and
/// hash. A root that ships as a .gpak is fetched whole, here, and a package in a loose root when it is mounted.
/// Nothing is cached. The hashes detect damage and a half-finished upload; against tampering, use https.
[[nodiscard]] Result<std::shared_ptr<Package>> open_http(std::string url, const HttpOptions& options = {});

}  // namespace gameship
