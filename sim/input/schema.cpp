#include "sim/input/schema.hpp"

#include <map>
#include <utility>

#include "sim/input/formats.hpp"

namespace respite::input {
namespace {

constexpr std::size_t kLongestLeftInPlace = 200;

class Definitions {
 public:
  /// `key` is the nearest key around `schema`, and names the definitions made from its parts.
  void share_parts(Node& schema, const std::string& key) {
    for (auto& [keyword, part] : schema.members()) {
      if (keyword == kOneOrMore) {
        share(part, key);
        keyword = "anyOf";
        part = Node::list({Node::table({{"type", "array"}, {"items", part}}), part});
      }
      if (keyword == "items" || keyword == "additionalProperties") share(part, key);
      if (keyword == "anyOf") {
        for (Node& alternative : part.items()) share(alternative, key);
      }
      if (keyword == "properties") {
        for (auto& [name, property] : part.members()) share(property, name);
      }
    }
  }

  Node all = Node::table();

 private:
  void share(Node& schema, const std::string& key) {
    // A whole schema may have been set inside another.
    schema.erase("$schema");
    share_parts(schema, key);
    Node bare = schema;
    bare.erase("description");
    std::string text = to_inline_toml(bare);
    if (text.size() <= kLongestLeftInPlace) return;

    const auto [known, fresh] =
        names_.try_emplace(std::move(text), key + "-" + std::to_string(names_.size() + 1));
    if (fresh) all.members().push_back({known->second, std::move(bare)});
    const Node reference = Node::table({{"$ref", "#/definitions/" + known->second}});
    // Draft 7 ignores whatever stands beside a $ref.
    schema = schema.has("description")
                 ? Node::table({{"description", schema["description"]}, {"allOf", Node::list({reference})}})
                 : reference;
  }

  std::map<std::string, std::string> names_;
};

}  // namespace

Node with_shared_definitions(Node schema) {
  Definitions definitions;
  definitions.share_parts(schema, "part");
  schema.set("definitions", std::move(definitions.all));
  return schema;
}

}  // namespace respite::input
