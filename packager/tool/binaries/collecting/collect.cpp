#include "tool/binaries/collecting/collect.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "tool/base/interrupt.hpp"
#include "tool/binaries/collecting/places.hpp"
#include "tool/binaries/system_loader.hpp"

namespace gameship::tool {
namespace {

class Collector {
 public:
  Collector(const Project& project, const Plan& plan, LibraryFinder* finder, BinarySet& set)
      : project_(project), finder_(finder), set_(set), loader_(*set.loader), places_(project, plan, set) {}

  void run() {
    for (const fs::path& extra : project_.binaries.extra) add_extra(extra);
    // In the order in which a process meets them: at start-up, then on request.
    follow_from(set_.all.front());
    const std::size_t count = set_.all.size();
    for (std::size_t i = 0; i < count; ++i) {
      if (set_.all[i].runs()) follow_from(set_.all[i]);
    }
    for (Binary* binary : not_asked_for_first(count)) follow_from(*binary);
    mark_required();
    set_.damaged = places_.damage_that_nothing_needs();
  }

 private:
  /// A plug-in comes before the libraries that ship for its sake, so that it counts as their asker.
  std::vector<Binary*> not_asked_for_first(std::size_t count) {
    std::set<std::string> asked;
    std::vector<Binary*> order;
    for (std::size_t i = 0; i < count; ++i) {
      order.push_back(&set_.all[i]);
      for (const LibraryNeed& need : set_.all[i].image.needs) asked.insert(loader_.key_of(name_of(need.name)));
    }
    std::stable_partition(order.begin(), order.end(),
                          [&](Binary* one) { return !asked.contains(loader_.key_of(one->name)); });
    return order;
  }

  void add_extra(fs::path file) {
    if (file.extension() == ".framework") file /= file.stem();
    std::string name = to_text(file.filename());
    const auto place = [&] { return join_path(set_.library_folder, name); };
    std::optional<Binary> taken;
    if (finder_ != nullptr && file.is_absolute() && places_.at(place()) == nullptr)
      taken = finder_->take(file, place());
    // Nobody opens "libx.so.1.2.3": it ships as its SONAME, "libx.so.1".
    for (std::string shorter = name; !extension_of(shorter).empty();) {
      shorter.resize(shorter.rfind('.'));
      const Binary* known = taken ? &*taken : places_.at(join_path(set_.library_folder, shorter));
      if (known == nullptr || known->image.own_name != shorter || places_.at(place()) != nullptr) continue;
      name = shorter;
      if (taken) taken = finder_->take(file, place());
    }
    Binary* binary = places_.at(place());
    if (binary == nullptr) {
      binary = &places_.keep(
          taken && !places_.unusable_at(place()) ? std::move(*taken) : search(name, set_.executable(), place()),
          place());
    }
    binary->is_extra = true;
  }

  void follow_from(Binary& start) {
    if (!start.ships() || !followed_.insert(&start).second) return;
    ask_for_needs_of(start);
    // Breadth first, as the loaders go.
    for (; !open_links_.empty(); open_links_.pop_front()) {
      stop_if_interrupted();
      const auto [asker, index] = open_links_.front();
      Binary& target = resolve(asker->links[index].need, *asker);
      asker->links[index].target = &target;
      if (target.ships() ? followed_.insert(&target).second : target.needed_by == nullptr) {
        target.needed_by = asker;
        ask_for_needs_of(target);
      }
      const LibraryNeed need = asker->links[index].need;
      for (const DllSymbol& symbol : need.symbols) follow_forward(target, symbol, need.is_optional);
    }
  }

  void ask(Binary& asker, LibraryNeed need) {
    open_links_.emplace_back(&asker, asker.links.size());
    asker.links.push_back({std::move(need)});
  }

  void ask_for_needs_of(Binary& binary) {
    for (const LibraryNeed& need : binary.image.needs) ask(binary, need);
    for (LibraryNeed& need : loader_.opened_by(binary, set_)) ask(binary, std::move(need));
    // Any export of these may be looked up by name.
    if (binary.needed_by != nullptr && !binary.is_extra) return;
    for (const auto& [symbol, forward] : binary.image.exports) follow_forward(binary, symbol, true);
  }

  /// The DLL behind a forwarded export is needed only when that export is used.
  void follow_forward(Binary& dll, const DllSymbol& symbol, bool is_optional) {
    const auto exported = dll.image.exports.find(symbol);
    const std::size_t dot = exported != dll.image.exports.end() ? exported->second.rfind('.') : std::string_view::npos;
    if (dot == std::string_view::npos || !forwards_.emplace(&dll, symbol, is_optional).second) return;
    std::string module(exported->second.substr(0, dot));
    const std::string extension = ascii_lower(extension_of(module));
    if (extension != ".dll" && extension != ".exe" && extension != ".drv") module += ".dll";
    DllSymbol there{.name = exported->second.substr(dot + 1)};
    if (there.name.starts_with('#')) {
      std::from_chars(there.name.data() + 1, there.name.data() + there.name.size(), there.ordinal);
      there.name = {};
    }
    ask(dll, {.name = set_.names.emplace_back(std::move(module)), .is_optional = is_optional, .symbols = {there}});
  }

  Binary& resolve(const LibraryNeed& need, const Binary& asker) {
    if (need.folder) return resolve_in_folder(need, asker);
    const std::string asked = loader_.name_asked(need.name), name(name_of(asked));
    const std::string_view searched = set_.linked_folder.empty() ? set_.library_folder : set_.linked_folder;
    const std::string folder(loader_.has_search_paths() ? searched : folder_of(set_.host_of(asker).path));
    const std::string place = join_path(folder, name);
    const bool is_of_system = loader_.is_of_system(asked, project_.binaries);
    const bool is_by_system_path = is_of_system && asked.starts_with('/');
    if (Binary* shipped = is_by_system_path ? nullptr : places_.within_reach(asked, asker, folder)) {
      const bool is_place_taken = places_.at(place) != nullptr || places_.unusable_at(place);
      if (loader_.has_search_paths() || finder_ == nullptr || is_of_system || is_place_taken) return *shipped;
      // A library beside a plug-in is found only if the game asks for that. One with a copy beside itself may not.
      Binary own = finder_->find_own(name, asker, place);
      return own.ships() ? places_.keep(std::move(own), place) : *shipped;
    }
    const bool may_carry = !set_.carried_folder.empty() && !is_by_system_path &&
                           (!is_of_system || loader_.is_always_carried(name)) &&
                           !LibraryPatterns(project_.binaries.system).fit(name);
    if (Binary* carried = may_carry ? places_.at(set_.carried_place(name)) : nullptr) return *carried;
    if (is_of_system) {
      Binary found = may_carry && !of_system_.contains(name) ? search(asked, asker, place) : Binary();
      return found.ships() ? carry(std::move(found)) : resolve_in_system(asked, asker, place);
    }

    // A library of the content that is in use serves every asker. One that is not may be a leftover, so it comes last.
    Binary* content = loader_.has_search_paths() ? places_.content_elsewhere(name) : nullptr;
    if (content != nullptr && content->needed_by != nullptr) return *content;
    Binary found = search(asked, asker, place);
    if (content != nullptr && !found.ships()) return *content;
    if (found.ships() && loader_.has_search_paths() && !asker.is_fixed) {
      // One file under two names would load twice, each with its own globals.
      for (Binary& other : set_.all) {
        if (other.ships() && other.source.stamp.is_same_file(found.source.stamp)) return other;
      }
    }
    if (found.ships() && may_carry && (loader_.is_always_carried(name) || loader_.is_carried(found, asker, set_)))
      return carry(std::move(found));
    return places_.keep(std::move(found), place);
  }

  Binary& carry(Binary found) {
    const std::string place = found.path = set_.carried_place(found.name);
    return places_.keep(std::move(found), place);
  }

  Binary& resolve_in_folder(const LibraryNeed& need, const Binary& asker) {
    const std::string asked = "./" + join_path(*need.folder, need.name);
    const auto place = plain_relative_path("./" + join_path(folder_of(set_.host_of(asker).path), asked));
    if (!place || need.folder->starts_with('/') || need.folder->find(':') != std::string::npos) {
      const std::string complaint = "is opened in '" + *need.folder + "', which lies outside the release";
      return set_.add({.name = std::string(need.name),
                       .unusable = UnusableFile{"library-missing", asker.source.shown(), complaint,
                                                "name a folder below that of the executable"}});
    }
    Binary* known = places_.at(*place);
    return known != nullptr ? *known : places_.keep(search(asked, asker, *place), *place);
  }

  Binary& resolve_in_system(const std::string& asked, const Binary& asker, const std::string& place) {
    const std::string name(name_of(asked));
    Binary*& known = of_system_[loader_.key_of(name)];
    if (known != nullptr) return *known;
    const OwnCopy rule = loader_.own_copy_of(asked, asker);
    if (rule != OwnCopy::never && finder_ != nullptr && !LibraryPatterns(project_.binaries.system).fit(name)) {
      Binary copy =
          rule == OwnCopy::if_there_is_any ? search(asked, asker, place) : finder_->find_own(name, asker, place);
      if (copy.ships()) return places_.keep(std::move(copy), place);
    }
    known = &set_.add({.name = name, .supplier = Supplier::system});
    return *known;
  }

  [[nodiscard]] Binary search(std::string_view asked, const Binary& asker, const std::string& place) const {
    Binary absent{.name = std::string(name_of(place))};
    // No other file can ship in the place of one that the plan has.
    absent.unusable = places_.unusable_at(place);
    if (!absent.unusable && finder_ == nullptr)
      absent.unusable = places_.unusable_at(join_path(set_.library_folder, absent.name));
    if (absent.unusable || finder_ == nullptr || !is_utf8(asked) || plain_relative_path(absent.name) != absent.name) {
      return absent;
    }
    return finder_->find(asked, asker, place);
  }

  void mark_required() {
    std::vector<Binary*> open;
    for (Binary& binary : set_.all) {
      if (binary.runs() || binary.is_extra) open.push_back(&binary);
    }
    while (!open.empty()) {
      Binary& binary = *open.back();
      open.pop_back();
      if (std::exchange(binary.is_required, true)) continue;
      for (const LibraryLink& link : binary.links) {
        if (!link.need.is_optional) open.push_back(link.target);
      }
    }
  }

  const Project& project_;
  LibraryFinder* finder_;
  BinarySet& set_;
  const SystemLoader& loader_;
  BinaryPlaces places_;
  std::map<std::string, Binary*> of_system_;
  std::set<const Binary*> followed_;
  std::set<std::tuple<const Binary*, DllSymbol, bool>> forwards_;
  /// Each is an asker, and the index of a link of its that has no target yet.
  std::deque<std::pair<Binary*, std::size_t>> open_links_;
};

}  // namespace

void collect_libraries(const Project& project, const Plan& plan, LibraryFinder* finder, BinarySet& set) {
  Collector(project, plan, finder, set).run();
}

}  // namespace gameship::tool
