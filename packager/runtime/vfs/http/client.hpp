#pragma once

#include <gameship/vfs_http.hpp>
#include <mutex>
#include <vector>

namespace gameship::vfs {

/// Fetches files below one address, over connections that it keeps. Safe from several threads.
class HttpClient {
 public:
  HttpClient(std::string url, HttpOptions options);

  /// Gives up as soon as the answer is longer than `max_size`.
  [[nodiscard]] Result<std::string> get(std::string_view path, std::uint64_t max_size) const;
  /// The address of a file, without any user name and password.
  [[nodiscard]] std::string shown(std::string_view path) const;

 private:
  using Connection = std::unique_ptr<void, void (*)(void*)>;

  [[nodiscard]] Connection take_connection() const;

  std::string url_;
  HttpOptions options_;
  mutable std::mutex mutex_;
  mutable std::vector<Connection> idle_;
};

}  // namespace gameship::vfs
