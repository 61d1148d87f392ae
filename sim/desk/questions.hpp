// What the desk can be asked, short of playing. Each reads files from the thread's source, and throws
// `input::BadInput`.
#pragma once

#include <string>
#include <vector>

#include "engine/core/vocabulary.hpp"
#include "sim/api/host.hpp"
#include "sim/input/node.hpp"

namespace respite::desk {

using input::Node;

// A set-up is these two files, with any others that they name.
inline const std::string kScenarioFile = "scenario.toml";
inline const std::string kRuleFile = "rule.toml";

// offers.cpp
Node catalogue(const Node& question, const api::Host& host);
Node schema(const Node& question, const api::Host& host);

// reading.cpp
Node view(const Node& question, const api::Host& host);
Node check(const Node& question, const api::Host& host);
Node nights(const Node& question, const api::Host& host);

// editing.cpp
Node edit(const Node& question, const api::Host& host);
Node apply_found(const Node& question, const api::Host& host);

// opening.cpp
Node start(const Node& question, const api::Host& host);
Node open(const Node& question, const api::Host& host);

/// Words worth offering, by the key that takes them. The documents are whole.
Node hints(const Node& scenario, const Node& rule, Edition edition);

Node to_node(const std::vector<input::Problem>& problems);
Node to_node(const std::vector<std::string>& texts);
std::vector<std::string> texts_in(const Node& list);

}  // namespace respite::desk
