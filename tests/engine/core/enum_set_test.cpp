#include "engine/core/enum_set.hpp"

#include "engine/creature/option.hpp"
#include "tests/support/catch.hpp"

namespace respite {
namespace {

template <class E>
EnumSet<E> one_by_one() {
  EnumSet<E> each;
  for (const E member : values_of<E>) each |= member;
  return each;
}

TEST_CASE("the whole set has each enumerator, and nothing else") {
  CHECK(EnumSet<Service>::all() == one_by_one<Service>());
  CHECK(Conditions::all() == one_by_one<Condition>());
  CHECK(CreatureTypes::all() == one_by_one<CreatureType>());
}

}  // namespace
}  // namespace respite
