#pragma once

#include "support/game.hpp"
#include "verifier/game_link.hpp"

namespace satchel::test {

/// Satchel behind the protocol of `verify`, as an adapter would put it there. It shares no code with the
/// verifier.
class SatchelAsAGame final : public core::GameLink {
public:
    explicit SatchelAsAGame(const std::string& scene) : game_(scene) {}

    std::string_view ask(std::string_view request, Seconds timeout) override;
    void stop() override {}
    core::Words lastLogLines() override { return {}; }

private:
    void start(const Value& request);
    std::string stepFor(const Value& request);

    Game game_;
    core::Words containers_;
    std::string reply_;
};

}  // namespace satchel::test
