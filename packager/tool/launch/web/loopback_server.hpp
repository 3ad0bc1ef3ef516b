#pragma once

#include <memory>
#include <mutex>
#include <set>
#include <string>

#include "common/base/text.hpp"

struct mg_connection;
struct mg_context;

namespace gameship::tool {

/// Serves a folder on a free port of 127.0.0.1 as the plainest host would: from a subfolder, with names in their exact
/// case, and with neither compression nor ranges.
class LoopbackServer {
 public:
  /// A page gets SharedArrayBuffer, and so threads, only from a host that isolates it from other origins.
  enum class Isolation { none, cross_origin };

  /// The files that the folder holds now are all that is served.
  explicit LoopbackServer(const fs::path& folder, Isolation isolation = Isolation::none);

  /// The path of the folder on the server.
  static constexpr std::string_view subfolder = "/games/try/";

  /// "127.0.0.1:4711"
  [[nodiscard]] const std::string& address() const { return address_; }
  /// From the folder.
  [[nodiscard]] const std::set<std::string>& files() const { return files_; }
  /// The decoded path of each request that got no file, with its method before it unless that is GET or HEAD.
  [[nodiscard]] std::set<std::string> refused() const;

 private:
  /// Gives the status.
  int answer(mg_connection* connection);

  fs::path folder_;
  std::set<std::string> files_, refused_;
  mutable std::mutex guard_;
  std::string address_;
  /// Last, so that its threads end first.
  std::unique_ptr<mg_context, void (*)(mg_context*)> server_;
};

}  // namespace gameship::tool
