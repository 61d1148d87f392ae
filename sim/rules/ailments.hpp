// Ailments and `exposure`, as files give them.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/resting/ailment.hpp"
#include "sim/input/node.hpp"

namespace respite::rules {

using Ailments = std::shared_ptr<const std::vector<Ailment>>;

const Ailments& builtin_ailments();

/// With those of a table by name after them.
Ailments with_ailments(std::vector<Ailment> ailments, const input::Node& by_name, input::Problems& problems);

Ailment read_ailment(const input::Node& table, input::Problems& problems);

/// The built-in ailments and then the user's, each a table or the name of a file. One with a built-in's name
/// takes its place. An ailment's position here is its index everywhere.
std::vector<Ailment> read_ailments(std::span<const input::Node> own, input::Problems& problems);

/// In the same order: what the creature reader is given.
std::vector<std::string> ailment_names(std::span<const Ailment> ailments);

/// A scenario's `exposure`; a nothing gives the default figures.
Exposure read_exposure(const input::Node& node, std::span<const Ailment> ailments, input::Problems& problems);

/// "10% of Squalid nights, 2% of Poor", or "none".
std::string exposure_text(const Exposure& exposure);

// For `input::Raw{schema}` in the scenario's reader.
input::Node ailment_schema();
input::Node exposure_schema();

}  // namespace respite::rules
