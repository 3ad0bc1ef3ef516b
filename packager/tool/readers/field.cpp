#include "tool/readers/field.hpp"

#include "tool/base/hash.hpp"

namespace gameship::tool {
namespace {

std::uint64_t hash_of_name(const FieldName& name) {
  const std::uint64_t kind = static_cast<std::uint64_t>(name.need) << 8 | static_cast<std::uint64_t>(name.search);
  return mix_hashes(mix_hashes(kind, hash_of(name.parent)), hash_of(name.key));
}

}  // namespace

bool FieldCollector::has(const FieldName& name) const { return places_.find(hash_of_name(name)).has_value(); }

std::size_t FieldCollector::place_of(const FieldName& name) {
  const std::size_t place = places_.find_or_add(hash_of_name(name), static_cast<std::uint32_t>(fields_.size()));
  if (place == fields_.size())
    fields_.push_back({name.need, name.search, std::string(name.parent), std::string(name.key)});
  return place;
}

void FieldCollector::add(const FieldName& name, std::string_view text, int line) {
  if (text.empty()) return;
  text = text.substr(0, max_value_size);
  const std::size_t place = place_of(name);
  if (!seen_.insert(hash_of(text) + place)) return;
  if (++value_count_ > 4'000'000) throw TooLarge{"4 million different values"};
  fields_[place].values.push_back({std::string(text), line});
}

std::vector<Field> FieldCollector::take() {
  std::erase_if(fields_, [](const Field& field) { return field.values.empty(); });
  for (Field& field : fields_) field.values.shrink_to_fit();
  fields_.shrink_to_fit();
  return std::move(fields_);
}

}  // namespace gameship::tool
