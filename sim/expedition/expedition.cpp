#include "sim/expedition/expedition.hpp"

#include "sim/expedition/trial.hpp"

namespace respite::expedition {

Expedition::Expedition(const scenario::Plan& plan, const std::atomic<bool>* stop)
    : trial_(std::make_unique<Trial>(plan, stop)) {}
Expedition::Expedition(Expedition&&) noexcept = default;
Expedition& Expedition::operator=(Expedition&&) noexcept = default;
Expedition::~Expedition() = default;

const Outcome& Expedition::play(std::uint64_t seed, std::uint64_t trial, Listener* listener,
                                Onlooker* onlooker) {
  return trial_->play(Stream(seed, trial), listener, onlooker);
}

const World& Expedition::world() const { return trial_->world(); }

void Expedition::take_every_step() { trial_->world().takes_every_step = true; }

}  // namespace respite::expedition
