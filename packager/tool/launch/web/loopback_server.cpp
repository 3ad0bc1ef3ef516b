#include "tool/launch/web/loopback_server.hpp"

#include <civetweb.h>

#include <vector>

#include "common/base/files.hpp"
#include "tool/base/fail.hpp"

namespace gameship::tool {
namespace {

void add_files_below(const fs::path& top, const std::string& folder, std::set<std::string>& files) {
  for (const os::FolderEntry& entry : list_folder(top / to_path(folder)).value()) {
    if (entry.kind == os::Kind::folder) add_files_below(top, join_path(folder, entry.name), files);
    if (entry.kind == os::Kind::file) files.insert(join_path(folder, entry.name));
  }
}

/// Browsers insist on these two, which CivetWeb does not know.
const char* media_type_of(const std::string& path) {
  if (path.ends_with(".wasm")) return "application/wasm";
  return path.ends_with(".mjs") ? "text/javascript" : mg_get_builtin_mime_type(path.c_str());
}

void stop_server(mg_context* server) {
  mg_stop(server);
  mg_exit_library();
}

}  // namespace

LoopbackServer::LoopbackServer(const fs::path& folder, Isolation isolation)
    : folder_(folder), server_(nullptr, stop_server) {
  add_files_below(folder, "", files_);
  mg_callbacks callbacks{};
  callbacks.begin_request = [](mg_connection* connection) {
    return static_cast<LoopbackServer*>(mg_get_request_info(connection)->user_data)->answer(connection);
  };
  // A browser opens six connections to a host, and may leave some idle.
  std::vector options = {"listening_ports", "127.0.0.1:0", "num_threads", "16", "request_timeout_ms", "600000"};
  if (isolation == Isolation::cross_origin) {
    options.push_back("additional_header");
    options.push_back("Cross-Origin-Opener-Policy: same-origin\r\nCross-Origin-Embedder-Policy: require-corp");
  }
  options.push_back(nullptr);
  mg_init_library(0);
  server_.reset(mg_start(&callbacks, this, options.data()));
  mg_server_port port{};
  if (!server_ || mg_get_server_ports(server_.get(), 1, &port) != 1) fail("cannot serve the game on 127.0.0.1");
  address_ = fmt::format("127.0.0.1:{}", port.port);
}

std::set<std::string> LoopbackServer::refused() const {
  const std::lock_guard lock(guard_);
  return refused_;
}

int LoopbackServer::answer(mg_connection* connection) {
  const mg_request_info& request = *mg_get_request_info(connection);
  const std::string method = request.request_method, asked = request.local_uri != nullptr ? request.local_uri : "";
  const bool reads = method == "GET" || method == "HEAD";
  std::string path = asked.starts_with(subfolder) ? asked.substr(subfolder.size()) : "";
  if (asked.starts_with(subfolder) && asked.ends_with('/')) path += "index.html";
  if (reads && files_.contains(path)) {
    if (const Result<Bytes> content = map_file(folder_ / to_path(path))) {
      const std::string_view bytes = content->text();
      mg_send_http_ok(connection, media_type_of(path), static_cast<long long>(bytes.size()));
      if (method == "GET") mg_write(connection, bytes.data(), bytes.size());
      return 200;
    }
  }
  {
    const std::lock_guard lock(guard_);
    refused_.insert(reads ? asked : method + " " + asked);
  }
  const int status = reads ? 404 : 405;
  mg_send_http_error(connection, status, "%s", "");
  return status;
}

}  // namespace gameship::tool
