#pragma once

#include "base/keyed_dice.hpp"
#include "verifier/protocol.hpp"

namespace satchel::core {

/// Chooses random steps from the game's last state, and favours the edges: full stacks, full bags, the last
/// slot, and copies that differ only in data. It uses swarm testing: each episode has a few items, a few
/// containers and its own mix of verbs, so that a frequent fault does not hide a rare one.
class StepChooser {
public:
    StepChooser(const GameLayout& layout, std::uint64_t seed);

    /// Chooses the theme of the next episode, and returns all the items that can occur in it.
    std::set<ItemId> planEpisode(const GameAbilities& abilities);
    int episodeLength() const { return length_; }
    /// Returns nothing if the episode's verbs have nothing to work on.
    std::optional<GameStep> next(const GameState& state);
    /// Makes later episodes with this verb rarer by the factor, because the verb is costly to play.
    void discourage(GameVerb verb, double factor) { shares_.at(static_cast<std::size_t>(verb)) /= factor; }

private:
    void chooseItems();
    void chooseWearables();
    void chooseVerbs(const GameAbilities& abilities);
    /// Returns nothing if the state has no use for the verb.
    std::optional<GameStep> stepOf(GameVerb verb, const GameState& state);
    GameStep adding(const GameState& state);
    GameStep supplying(const GameState& state, ItemId item, int count);
    GameStep removing(const GameState& state);
    std::optional<GameStep> moving(GameVerb verb, const GameState& state);
    std::optional<GameStep> unequipping(const GameState& state);
    GameStep crafting(const GameState& state);
    GameStep trading(GameVerb verb, const GameState& state);
    std::optional<GameStep> crowding(const GameState& state, const GameStep& step);

    /// A filled slot whose stack passes the test, or a null place if there is none.
    GamePlace filledPlace(const GameState& state, const auto& test);
    GamePlace source(const GameState& state, const auto& test);
    GamePlace destination(const GameState& state, GamePlace from, bool prefersEmpty);
    /// How many more copies with this data the container has room for.
    double roomFor(const GameState& state, GameContainerId container, ItemId item,
                   std::string_view data) const;
    double carriedCopies(const GameState& state, ItemId item) const;
    std::string someData(ItemId item);
    /// One of the counts, moved by one now and then, and brought within the limits of a step.
    int countNear(std::initializer_list<double> counts);

    const GameLayout& layout_;
    KeyedDice dice_;
    /// The items of the catalog that steps may name, and those among them with a particular use.
    std::vector<ItemId> allItems_;
    std::vector<ItemId> stackables_;
    std::vector<ItemId> wearables_;
    std::vector<ItemId> blockers_;
    std::vector<ItemId> priced_;
    std::vector<ItemId> wares_;
    /// For each verb, the share of the episodes that may use it.
    std::array<double, gameVerbNames.size()> shares_{};

    // The theme of the present episode. A verb is listed as often as its weight.
    std::vector<ItemId> items_;
    std::vector<ItemId> gear_;
    std::vector<RecipeId> recipes_;
    std::vector<GameContainerId> containers_;
    std::vector<GameVerb> verbs_;
    int length_ = 0;
    bool canAdd_ = false;
    bool canRemove_ = false;
    bool usesData_ = false;
    /// Whether one `add` may ask for more than a stack.
    bool addsInBulk_ = false;
    /// Whether a container is often filled up just before a step that needs room in it.
    bool crowds_ = false;
    /// The step for which the last step has prepared.
    std::optional<GameStep> postponed_;
};

}  // namespace satchel::core
