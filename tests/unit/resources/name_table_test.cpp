#include "runtime/resources/name_table.hpp"

#include <map>
#include <random>

#include "support/catch.hpp"

namespace gameship::test {

TEST_CASE("the name table agrees with a std::map through random inserts and erasures") {
  struct Record {
    std::string name;
  };
  // Two records for each name, and few enough at first that searches often wrap round the table.
  const std::size_t names = GENERATE(4, 16, 500);
  std::vector<Record> records(2 * names);
  for (std::size_t i = 0; i < records.size(); ++i) records[i].name = std::to_string(i / 2);

  detail::NameTable<Record> table;
  std::map<std::string, const Record*> expected;
  std::mt19937 random(3);
  int disagreements = 0;
  for (int step = 0; step < 50000; ++step) {
    Record& record = records[random() % records.size()];
    if (random() % 3 == 0) {
      table.insert(record);
      expected[record.name] = &record;
    } else {
      table.erase(record);
      if (expected[record.name] == &record) expected.erase(record.name);
    }
    const std::string& asked = records[random() % records.size()].name;
    disagreements += table.find(asked) == expected[asked] ? 0 : 1;
  }
  CHECK(disagreements == 0);
}

}  // namespace gameship::test
