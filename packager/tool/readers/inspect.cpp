#include "tool/readers/inspect.hpp"

#include <algorithm>
#include <array>

#include "tool/base/interrupt.hpp"
#include "tool/base/parallel.hpp"
#include "tool/plan/packages.hpp"
#include "tool/readers/faults/faults.hpp"
#include "tool/readers/formats/meta.hpp"
#include "tool/readers/string_literals.hpp"

namespace gameship::tool {
namespace {

/// Under any name, as a .pk3 or a .jar is. The files of a root's own packages are in the plan, and inspected as any
/// other.
bool is_zip_to_search(const ReaderInput& input) {
  const PlanFile& file = input.file;
  const bool is_mounted =
      file.root != Root::none && file.source.is_on_disk() && package_rank(file.path) != PackageRank::none;
  return input.head.starts_with("PK\3\4") && !is_mounted;
}

void find_secret_in_zip(const PlanFile& zip, const CheckSettings& settings, Facts& facts) {
  const Result<PackageContent> content = open_package(zip.source);
  if (!content) return;
  for_each_packed_file(*content, [&](const std::string& path, const Source& source) {
    if (facts.secret != Secret::none) return;
    const PlanFile file{.path = path, .source = source};
    try {
      const std::string start = source.read(inspected_head_size);
      FileText text(file.source, start);
      facts.secret = find_secret({file, ascii_lower(extension_of(path)), without_bom(text.head()), text, settings});
    } catch (const Failure&) {
      // An engine may scramble its entries. A player cannot read them either.
      stop_if_interrupted();
    }
    if (facts.secret != Secret::none) facts.secret_entry = path;
  });
}

}  // namespace

std::shared_ptr<const Facts> inspect(const PlanFile& file, std::string_view start, const CheckSettings& settings) {
  if (file.reason == Reason::generated || is_guid_database(file)) return nullptr;
  FileText text(file.source, start);
  const ReaderInput input{file, ascii_lower(extension_of(file.path)), without_bom(text.head()), text, settings};
  if (is_lfs_pointer(input)) return shared_facts({.problem = {Problem::Kind::lfs_pointer}});
  if (is_meta(file, settings)) return shared_facts(read_meta(input));
  if (file.root != Root::none && file.asset() == settings.meta.registry) return shared_facts(read_registry(input));
  const bool is_of_system = file.path.starts_with("lib/carried/") || input.extension == ".loader";
  // Behind a launcher, the game is neither.
  const bool is_code =
      file.reason == Reason::executable || file.reason == Reason::library || input.head.starts_with("\177ELF");
  if (file.root == Root::none && is_code && !is_of_system) {
    Facts facts = read_program(text);
    // A game for the web has a script, and --pre-js puts any text into it.
    if (input.extension == ".js") facts.secret = find_secret(input);
    return shared_facts(std::move(facts));
  }
  if (file.root == Root::none && file.reason != Reason::listed) return nullptr;

  Facts facts{.problem = find_damage(input)};
  if (facts.problem.kind == Problem::Kind::none && file.root != Root::none) facts = read_by_format(input);
  facts.secret = find_secret(input);
  if (is_zip_to_search(input)) find_secret_in_zip(file, settings, facts);
  return shared_facts(std::move(facts));
}

void inspect_all(Plan& plan, const CheckSettings& settings) {
  inspect_some(plan, settings, [](const PlanFile&) { return true; });
}

void inspect_some(Plan& plan, const CheckSettings& settings, const std::function<bool(const PlanFile&)>& is_wanted) {
  parallel_ranges(plan.files.size(), 32, [&](std::size_t begin, std::size_t end) {
    FolderCache folders;
    std::array<char, inspected_head_size> head;
    for (std::size_t at = begin; at < end; ++at) {
      PlanFile& file = plan.files[at];
      if (!is_wanted(file)) continue;
      const auto size = static_cast<std::size_t>(std::min<std::uint64_t>(head.size(), file.source.size()));
      SourceReader(file.source, &folders).read(0, head.data(), size);
      file.facts = inspect(file, {head.data(), size}, settings);
    }
  });
}

}  // namespace gameship::tool
