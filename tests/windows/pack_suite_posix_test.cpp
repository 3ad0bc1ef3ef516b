#include "windows/cross.hpp"

namespace gameship::test {

TEST_CASE("the tests of pack and verify pass under Wine") {
  SKIP_WITHOUT_WINDOWS_BUILD();
  require_suite_under_wine("pack");
}

}  // namespace gameship::test
