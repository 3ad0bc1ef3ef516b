#include "tool/readers/facts_record.hpp"

#include <concepts>
#include <tuple>
#include <type_traits>

#include "common/base/record.hpp"

namespace gameship::tool {
namespace {

template <typename Actual, typename Wanted>
concept Is = std::same_as<std::remove_const_t<Actual>, Wanted>;

// Each struct's members are listed once, for writing and for reading.
auto members(Is<Value> auto& v) { return std::tie(v.text, v.line); }
auto members(Is<Field> auto& f) { return std::tie(f.need, f.search, f.parent, f.key, f.others, f.values); }
auto members(Is<Problem> auto& p) { return std::tie(p.kind, p.line, p.cause); }
auto members(Is<MetaFacts> auto& m) {
  return std::tie(m.root, m.path, m.name, m.type, m.ids, m.path_line, m.location_line);
}
auto members(Is<Facts> auto& f) {
  return std::tie(f.kind, f.fields, f.meta, f.problem, f.form_guess, f.secret, f.secret_entry, f.notation, f.holds_vfs,
                  f.listed_ids, f.listed_paths);
}

template <typename T>
void write(std::string& record, const T& value) {
  if constexpr (std::is_scalar_v<T>) {
    put_number(record, static_cast<std::uint64_t>(value));
  } else if constexpr (std::same_as<T, std::string>) {
    put_text(record, value);
  } else if constexpr (requires { value.size(); }) {
    put_number(record, value.size());
    for (const auto& item : value) write(record, item);
  } else {
    std::apply([&](const auto&... member) { (write(record, member), ...); }, members(value));
  }
}

template <typename T>
void read(RecordReader& record, T& value) {
  if constexpr (std::is_scalar_v<T>) {
    value = static_cast<T>(record.number());
  } else if constexpr (std::same_as<T, std::string>) {
    value = record.text();
  } else if constexpr (requires { value.size(); }) {
    value.resize(static_cast<std::size_t>(record.number()));
    for (auto& item : value) read(record, item);
  } else {
    std::apply([&](auto&... member) { (read(record, member), ...); }, members(value));
  }
}

}  // namespace

std::string facts_record(const PlanFile& file) {
  std::string record;
  if (file.facts) write(record, *file.facts);
  return record;
}

std::shared_ptr<const Facts> read_facts_record(std::string_view record) {
  if (record.empty()) return nullptr;
  Facts facts;
  RecordReader reader(record);
  read(reader, facts);
  return shared_facts(std::move(facts));
}

}  // namespace gameship::tool
