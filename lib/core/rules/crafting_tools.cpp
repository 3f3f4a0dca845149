#include "rules/crafting_tools.hpp"

#include "base/numbers.hpp"
#include "rules/ingredient_matching.hpp"
#include "rules/stack_data.hpp"
#include "rules/stats.hpp"
#include "rules/stowing.hpp"
#include "schema/copy_data.hpp"

namespace satchel::core {

namespace {

class ToolChooser {
public:
    ToolChooser(const World& world, const Exchange& exchange, int batches,
                std::span<const CraftingSupply> supplies)
        : world_(world),
          supplies_(supplies),
          batches_(batches),
          firstTool_(exchange.takes.size()),
          needs_(exchange.inputs()) {
        for (Ingredient& spent : std::span(needs_).first(firstTool_)) {
            spent.count *= batches;
        }
        isPossible_ = canMeetTheNeeds();
    }

    ToolChoice choose() {
        for (std::size_t tool = firstTool_; tool < needs_.size(); ++tool) {
            const std::size_t first = choice_.tools.size();
            for (const CraftingSupply& supply : supplies_) {
                keepSome(needs_[tool], supply.slot);
            }
            if (std::ranges::any_of(std::span(choice_.tools).subspan(first),
                                    [&](const ToolInUse& kept) { return breaksEarly(kept); })) {
                listSpares(needs_[tool]);
            }
            choice_.lacking.push_back(needs_[tool].count);
        }
        return std::move(choice_);
    }

private:
    /// Whether the copies that are not kept yet can meet all that is still needed.
    bool canMeetTheNeeds() const {
        const std::uint64_t spentInputs = (std::uint64_t{1} << firstTool_) - 1;
        Assignment assignment(world_.catalog(), needs_, 1);
        for (const auto& [slot, maySpend] : supplies_) {
            if (const Stack free = world_[slot].withCount(world_[slot].count - choice_.copiesKeptIn(slot))) {
                assignment.offer(free,
                                 (maySpend ? spentInputs : 0) | (isBroken(world_, free) ? 0 : ~spentInputs));
            }
        }
        return assignment.isComplete();
    }

    /// Keeps as many of the stack's copies for the tool as the other inputs can do without.
    void keepSome(Ingredient& tool, SlotRef slot) {
        const Stack stack = world_[slot];
        if (!tool.takes(stack, world_[stack.item]) || isBroken(world_, stack)) {
            return;
        }
        const auto mostLeft = [&] { return std::min(tool.count, stack.count - choice_.copiesKeptIn(slot)); };
        for (int count = mostLeft(); count > 0; count = std::min(count, mostLeft())) {
            choice_.tools.push_back({slot, count, tool.wear});
            tool.count -= count;
            if (isPossible_ && !canMeetTheNeeds()) {
                choice_.tools.pop_back();
                tool.count += count;
                count /= 2;
            }
        }
    }

    /// Whether the copies would break before the last batch.
    bool breaksEarly(const ToolInUse& tool) const {
        const std::optional<double> left =
            world_[world_[tool.slot].item].durabilityOf(dataIn(world_, tool.slot));
        return left && roundToMillionths(*left - tool.wear * (batches_ - 1)) <= 0;
    }

    void listSpares(const Ingredient& tool) {
        for (const CraftingSupply& supply : supplies_) {
            const Stack& stack = world_[supply.slot];
            if (tool.takes(stack, world_[stack.item]) && !contains(choice_.spares, stack.item)) {
                choice_.spares.push_back(stack.item);
            }
        }
    }

    const World& world_;
    std::span<const CraftingSupply> supplies_;
    int batches_;
    std::size_t firstTool_;
    /// What is spent on all the batches, and then the tools that are still to be chosen.
    std::vector<Ingredient> needs_;
    ToolChoice choice_;
    bool isPossible_ = false;
};

}  // namespace

int ToolChoice::copiesKeptIn(SlotRef slot) const {
    int copies = 0;
    for (const ToolInUse& tool : tools) {
        copies += tool.slot == slot ? tool.count : 0;
    }
    return copies;
}

ToolChoice chooseTools(const World& world, const Exchange& exchange, int batches,
                       std::vector<CraftingSupply> supplies, std::span<const ItemId> preferred) {
    std::ranges::stable_sort(supplies, {}, [&](const CraftingSupply& supply) {
        const Stack& stack = world[supply.slot];
        return std::pair(std::ranges::find(preferred, stack.item) - preferred.begin(),
                         world[stack.item].durabilityOf(world[stack.data].orEmpty()).value_or(0));
    });
    return ToolChooser(world, exchange, batches, supplies).choose();
}

bool wearDown(Act& act, std::span<const ToolInUse> tools) {
    World& world = act.world;
    // Every worn copy leaves its stack before any is stowed, so that none joins a stack that is yet to wear.
    std::vector<Stack> setApart;
    for (const auto& [slot, count, wear] : tools) {
        const Stack stack = world[slot];
        CopyData data = dataIn(world, slot);
        const std::optional<double> left = world[stack.item].durabilityOf(data);
        if (!left || wear == 0) {
            continue;
        }
        data.durability = std::max(roundToMillionths(*left - wear), 0.0);
        if (count == stack.count) {
            reviseData(world, {slot}, std::move(data));
        } else {
            lift(act, slot, count);
            setApart.push_back({stack.item,
                                count,
                                world.intern(sealData(world.catalog(), stack.item, std::move(data))),
                                {}});
        }
    }
    const Shared<Storage> storage = act.self().storage;
    return std::ranges::all_of(
        setApart, [&](const Stack& worn) { return stowAll(act, worn, Containers(storage->pickup)); });
}

}  // namespace satchel::core
