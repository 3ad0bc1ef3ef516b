#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace gameship {

/// Read-only bytes that keep their storage alive, be it a buffer or a mapped file. Copies share that storage.
class Bytes {
 public:
  Bytes() = default;
  Bytes(std::string_view view, std::shared_ptr<const void> owner) : view_(view), owner_(std::move(owner)) {}
  explicit Bytes(std::string content) {
    auto owned = std::make_shared<const std::string>(std::move(content));
    view_ = *owned;
    owner_ = std::move(owned);
  }

  [[nodiscard]] const char* data() const { return view_.data(); }
  [[nodiscard]] std::size_t size() const { return view_.size(); }
  [[nodiscard]] bool empty() const { return view_.empty(); }
  [[nodiscard]] const char* begin() const { return data(); }
  [[nodiscard]] const char* end() const { return data() + size(); }
  [[nodiscard]] std::string_view text() const { return view_; }

  /// A part of these bytes, without a copy. `offset` must not lie past the end.
  [[nodiscard]] Bytes slice(std::size_t offset, std::size_t count) const {
    return {view_.substr(offset, count), owner_};
  }

 private:
  std::string_view view_;
  std::shared_ptr<const void> owner_;
};

}  // namespace gameship
