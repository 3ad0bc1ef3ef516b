#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "common/formats/guid_database.hpp"
#include "common/formats/meta_form.hpp"

namespace gameship::vfs {

struct Mount;

/// What a mount's guids.db and metas say of its files. Each is read when it is first needed.
/// The const calls are safe from several threads.
class Catalog {
 public:
  explicit Catalog(const Mount& mount) : mount_(mount) {}

  /// `quick` believes a guids.db that lacks the id, and `thorough` then reads the metas.
  enum class Search { quick, thorough };

  /// A virtual path.
  [[nodiscard]] std::optional<std::string> path_with_id(std::string_view id, Search search) const;
  /// The virtual paths of the files whose metas give this name.
  [[nodiscard]] std::vector<std::string> paths_with_name(std::string_view name) const;
  /// Whether the meta beside this file gives it this name. Reads that one meta only.
  [[nodiscard]] bool gives_name(std::string_view path, std::string_view name) const;
  [[nodiscard]] std::optional<std::string> id_of(std::string_view path) const;
  [[nodiscard]] bool is_meta(std::string_view path) const { return form().is_meta(path); }

  /// Whether a change to this file makes forget() necessary.
  [[nodiscard]] bool has_read(std::string_view path) const;
  void forget();

 private:
  struct Database {
    bool is_usable = false, has_warned = false;
    std::vector<GuidEntry> entries;
    /// Which entries have been compared with their metas.
    std::vector<bool> confirmed;
  };
  struct Metas {
    std::unordered_map<std::string, std::string> path_by_id;
    std::unordered_multimap<std::string, std::string> paths_by_name;
  };

  [[nodiscard]] const MetaForm& form() const;
  [[nodiscard]] std::optional<MetaContent> read_meta(std::string_view meta) const;
  [[nodiscard]] std::optional<MetaContent> meta_beside(std::string_view path) const;
  [[nodiscard]] std::string described_by(std::string_view meta, const MetaContent& content) const;
  [[nodiscard]] bool is_confirmed(const GuidEntry& entry) const;
  [[nodiscard]] bool may_leave_out(std::string_view virtual_path) const;
  /// These two need the mutex.
  Database& database() const;
  const Metas& metas() const;

  const Mount& mount_;
  mutable std::mutex mutex_;
  mutable std::optional<Database> database_;
  mutable std::optional<Metas> metas_;
  mutable std::mutex form_mutex_;
  mutable std::optional<MetaForm> form_;
};

}  // namespace gameship::vfs
