// What the user is told about a reference that has been judged.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tool/checks/names/nearest_asset.hpp"
#include "tool/checks/references/asset_use.hpp"
#include "tool/diagnostics/diagnostics.hpp"

namespace gameship::tool {

using Finding = std::optional<Diagnostic>;

inline void add_line(std::string& text, std::string_view line) { (text += text.empty() ? "" : "\n") += line; }

/// Safe for several threads. The file and the line are left for the caller to fill in.
class ReferenceWording {
 public:
  ReferenceWording(const Mentions& mentions, bool scan_failed)
      : mentions_(mentions), index_(mentions.index), scan_failed_(scan_failed) {}

  /// Nothing when the scan has reported that file already.
  [[nodiscard]] Finding missing(const Mention& mention, Severity severity) const;
  [[nodiscard]] Diagnostic wrong_case(const Mention& mention, Severity severity) const;
  [[nodiscard]] Diagnostic ambiguous(const Mention& mention, const Match& match, Severity severity) const;
  [[nodiscard]] Diagnostic not_beside(const Mention& mention, std::string_view field, Severity severity) const;
  [[nodiscard]] Diagnostic other_type(const Mention& mention, std::string_view key) const;
  [[nodiscard]] static Diagnostic backslash(const Mention& mention);
  [[nodiscard]] Diagnostic odd_fit(const Mention& mention, std::string_view field) const;

  [[nodiscard]] const AssetUse& use() const {
    return use_.get([&] { return AssetUse(mentions_); });
  }

 private:
  [[nodiscard]] FileId nearest_to(std::string_view text) const {
    return nearest_.get([&] { return NearestAsset(index_); }).find(text);
  }
  [[nodiscard]] const LeftOut* left_out_of(const Mention& mention, const std::string& beside) const;
  void note_user(FileId file, Diagnostic& finding) const;

  const Mentions& mentions_;
  const AssetIndex& index_;
  bool scan_failed_;
  /// A sound project pays for neither.
  mutable MadeOnce<AssetUse> use_;
  mutable MadeOnce<NearestAsset> nearest_;
};

}  // namespace gameship::tool
