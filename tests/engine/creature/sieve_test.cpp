#include "engine/creature/sieve.hpp"

#include "tests/support/catch.hpp"

namespace respite {
namespace {

constexpr Option kBolt{.pools = 0b10, .kinds = OptionKind::spell, .price = 3, .range = 60, .most_damage = 10};

/// The places of the options that pass.
std::vector<int> sifted(const Options& options, const Mesh& mesh, float least = 0, OptionKinds barred = {}) {
  Sieves sieves;
  add_to(sieves, options);
  std::vector<int> places;
  for (const Sieve& sieve : sieves) {
    Sieve::Lanes<float> bounds{};
    const unsigned passed = sieve.sift(mesh, barred, least, bounds);
    for (int lane = 0; lane < Sieve::kLanes; ++lane)
      if ((passed >> lane & 1) != 0) places.push_back(static_cast<int>(&sieve[lane] - options.data()));
  }
  return places;
}

bool passes(const Option& option, const Mesh& mesh, float least = 0, OptionKinds barred = {}) {
  return !sifted({option}, mesh, least, barred).empty();
}

constexpr Mesh kOpen{.types = CreatureType::undead};

TEST_CASE("a sieve holds back what is spent, barred, out of range, too dear or of no use") {
  Mesh mesh = kOpen;
  Option option = kBolt;
  OptionKinds barred;
  mesh.spent = 0b01;
  mesh.gap = 60;
  mesh.dearest = 3;
  REQUIRE(passes(option, mesh));
  SECTION("spent") { mesh.spent = 0b10; }
  SECTION("barred") { barred = OptionKind::spell; }
  SECTION("out of range") { mesh.gap = 65; }
  SECTION("too dear") { mesh.dearest = 2; }
  SECTION("of no use") { option.only = CreatureType::humanoid; }
  CHECK_FALSE(passes(option, mesh, 0, barred));
}

TEST_CASE("help for a friend passes whoever the foes are, and however far") {
  Option help = kBolt;
  help.aim = Aim::ally;
  help.only = CreatureType::humanoid;
  CHECK(passes(help, {.types = CreatureType::undead, .gap = 120}));
}

TEST_CASE("a sieve holds back what cannot beat the best so far") {
  Option blast = kBolt;
  blast.most_targets = 4;
  blast.control = 2;
  blast.later = 5;
  const Mesh mesh{
      .types = CreatureType::undead, .foes = 3, .turns_controlled = 1, .free_round = 8, .later_rounds = 2};
  // 3 foes of 10, 1 turn of 8 and 2 rounds of 5, less the price of 3.
  CHECK(passes(blast, mesh, 44.5F));
  CHECK_FALSE(passes(blast, mesh, 45));
}

TEST_CASE("a boon is bounded by the allies that it helps, however few the foes") {
  Option boon = kBolt;
  boon.aim = Aim::ally;
  boon.targets = 3;
  boon.most_targets = 3;
  boon.control = 0.5F;
  const Mesh mesh{
      .types = CreatureType::undead, .foes = 2, .turns_controlled = 1, .free_round = 100, .boon_turn = 8};
  // 10 spared in all, and half a turn of 8 for each of 3, less the price of 3.
  CHECK(passes(boon, mesh, 18.5F));
  CHECK_FALSE(passes(boon, mesh, 19));
}

TEST_CASE("options that fill several sieves keep their order, and empty lanes pass nothing") {
  Options options(19, kBolt);
  for (const int place : {0, 7, 8, 18}) options[place].pools = 0;
  Mesh mesh = kOpen;
  mesh.spent = 0b10;
  CHECK(sifted(options, mesh, -1000) == std::vector{0, 7, 8, 18});
}

}  // namespace
}  // namespace respite
