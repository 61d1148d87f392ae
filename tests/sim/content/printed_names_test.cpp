#include "sim/content/bestiary.hpp"
#include "sim/input/builtin.hpp"
#include "tests/support/catch.hpp"

using namespace respite;

TEST_CASE("monsters answer to their printed names, and to no guess") {
  const content::Bestiary& bestiary = content::Bestiary::with(input::builtin_names("ailments"));
  const std::vector<std::pair<const char*, const char*>> names{
      {"Succubus/Incubus", "succubus"},
      {"incubi", "succubus"},
      {"Giant Rat (Diseased)", "diseased giant rat"},
      {"giant rats (diseased)", "diseased giant rat"},
      {"Deep Gnome (Svirfneblin)", "deep gnome"},
      {"Gnome, Deep (Svirfneblin)", "deep gnome"},
      {"Elf, Drow", "drow"},
      {"Will-o’-Wisp", "will-o-wisp"}};
  for (const auto& [printed, usual] : names) {
    CAPTURE(printed);
    REQUIRE(bestiary.find(usual) != nullptr);
    CHECK(bestiary.find(printed) == bestiary.find(usual));
  }
  for (const content::Monster* const monster : bestiary.all())
    CHECK(bestiary.find(monster->profile->name) == monster);
  for (const char* name : {"Goblin (Boss)", "ogre, zombie", "ogre/zombie"})
    CHECK(bestiary.find(name) == nullptr);
}
