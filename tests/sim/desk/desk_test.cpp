#include "sim/desk/desk.hpp"

#include "sim/api/checksum.hpp"
#include "sim/input/formats.hpp"
#include "tests/support/catch.hpp"

namespace respite::desk {
namespace {

using input::Node;

constexpr const char* kScenario = R"(rules = ["standard", "rule.toml"]
level = 1
party = "fighter"
[[stage]]
steps = [{ hazard = "5" }, { rest = "1 h" }]
)";

/// The question is in TOML, which is easier on the eye here.
Node reply_to(std::string_view question, const api::Texts& files) {
  Desk desk;
  for (const auto& [name, text] : files) desk.put_file(name, text);
  return input::parse_json(desk.answer(input::to_json(input::parse_toml(question, {}))), {});
}

Node answer_to(std::string_view question, const api::Texts& files = {}) {
  const Node reply = reply_to(question, files);
  INFO(to_string(reply["problems"]));
  REQUIRE(reply.has("answer"));
  return reply["answer"];
}

api::Texts with_rule(const std::string& rule) { return {{"scenario.toml", kScenario}, {"rule.toml", rule}}; }

std::string edited(const std::string& rule, const std::string& change) {
  return answer_to("ask = 'edit'\nfile = 'rule.toml'\n" + change, with_rule(rule)).text();
}

TEST_CASE("An edit writes only what differs from the inherited rule, and can be taken out") {
  const std::string rule = "extends = 'wounds' # Mine\n";
  const std::string changed = edited(rule, "route = ['triggers', 'wounding', 'add', 'wounds']\ntyped = '2'");
  CHECK(changed == rule + "\n[triggers.wounding]\nadd = { wounds = 2 }\n");
  CHECK(edited(changed, "route = ['triggers', 'wounding', 'add', 'wounds']") == rule);
}

TEST_CASE("An inherited trigger keeps its outcome when its event is changed") {
  CHECK(edited("extends = 'wounds'\n", "route = ['triggers', 'wounding', 'on']\nvalue = 'drop'") ==
        "extends = 'wounds'\n\n[triggers.wounding]\non = \"drop\"\nadd = { wounds = 1 }\n");
}

TEST_CASE("The rule that a search found is written into the designer's own") {
  const std::string rule = "name = 'mine'\nextends = 'revised'\n[dying]\nscar_per_failure = 5 # Light\n";
  const auto applied = [&](const std::string& found) {
    return answer_to("ask = 'apply'\nfound = '''" + found + "'''", with_rule(rule)).text();
  };
  CHECK(applied("summary = 'x'\nextends = 'revised'\ndying = { scar_per_failure = 2, dc = 9 }") ==
        "name = 'mine'\nextends = 'revised'\n[dying]\nscar_per_failure = 2 # Light\ndc = 9\n");
  // No change of values takes away the quick rest.
  CHECK(input::parse_toml(applied("extends = 'wounds'"), {}) ==
        Node::table({{"name", "mine"}, {"extends", "wounds"}}));
}

TEST_CASE("A view has what a rule inherits, its English, and words to offer") {
  const Node view = answer_to("ask = 'view'", with_rule("extends = 'wounds'"));
  CHECK(view["wholeRule"]["dying"]["dc"] == Node(10));
  CHECK_THAT(view["english"]["rests.long"].text(), Says("A long rest takes 8 h"));
  CHECK_THAT(view["english"]["triggers.closing"].text(), Says("off wounds"));
  CHECK_THAT(to_string(view["hints"]["on"]), Says("wounds-rise"));
  CHECK(answer_to("ask = 'view'", with_rule("extends = "))["rule"].is_nothing());
}

TEST_CASE("A problem has its line, and the route to its value") {
  const Node errors =
      answer_to("ask = 'check'",
                with_rule("extends = 'standard'\ndying = { dc = 'x', failures_to_die = 2 }"))["errors"];
  REQUIRE(errors.items().size() == 1);
  CHECK(errors.items()[0]["line"] == Node(2));
  CHECK(errors.items()[0]["route"] == Node::list({"dying", "dc"}));

  const api::Texts unplayed{{"scenario.toml", "level = 1\nparty = 'fighter'\n[[stage]]"}};
  CHECK_THAT(to_string(answer_to("ask = 'check'", unplayed)["warnings"]), Says("your rule is not played"));
}

TEST_CASE("The nights of a distribution are its long-run shares") {
  const Node night = answer_to("ask = 'nights'\nquality = { modest = 3, poor = 1 }")["rows"].items().at(0);
  CHECK(night["shares"].items().at(1).number() == Approx(0.25));
  CHECK(night["shares"].items().at(2).number() == Approx(0.75));
}

TEST_CASE("Every example can be started from") {
  const Node catalogue = answer_to("ask = 'catalogue'");
  REQUIRE_FALSE(catalogue["scenarios"].items().empty());
  for (const Node& example : catalogue["scenarios"].items()) {
    const Node files =
        answer_to("ask = 'start'\nrule = 'revised'\nscenario = '" + example["name"].text() + "'");
    CHECK(input::parse_toml(files["scenario.toml"].text(), {})["rules"].items().at(1) == Node("rule.toml"));
  }
}

TEST_CASE("Results open again, with a set-up that plays to the same tables") {
  const std::string play =
      "ask = 'play'\ncommand = 'run'\noptions.trials = ['20']\ncrew = 1\nplace = 0\nfiles = true\nglance = "
      "true";
  const Node played = answer_to(play, with_rule("extends = 'gritty-realism'"));
  CHECK(input::parse_json(played["glance"].text(), {})["trials"] == Node(20));

  api::Texts stored;
  for (const auto& [name, text] : played["files"].members()) stored["opened/" + name] = text.text();
  const Node opened = answer_to("ask = 'open'\nnames = ['run.json', 'summary.csv']", stored);
  CHECK((played["files"]["report.html"].text() == api::sealed_report(opened["report"].text())));
  api::Texts setup;
  for (const auto& [name, text] : opened["setup"].members()) setup[name] = text.text();
  CHECK(answer_to(play, setup)["files"]["summary.csv"] == played["files"]["summary.csv"]);
}

TEST_CASE("A question that makes no sense is refused") {
  CHECK_THAT(to_string(reply_to("ask = 'dance'", {})["problems"]), Says("expected a question"));
  CHECK_THAT(to_string(reply_to("ask = 'edit'\nfile = 'rule.toml'\nroute = []", with_rule(""))["problems"]),
             Says("the place of a value"));
}

}  // namespace
}  // namespace respite::desk
