#include "solver/count_search.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "model/name_quoting.hpp"
#include "rules/name_lookup.hpp"
#include "solver/conversions.hpp"
#include "solver/linear_program.hpp"

namespace satchel::core {
namespace {

using Demands = std::vector<Conversion::Input>;

/// The copies that a clause calls for, or 0.
int copiesDemanded(const World& world, const Clause& clause) {
    if (!clause.namesAnItem() || clause.isNegated || world.catalog().isStandIn(clause.subject) ||
        itemsCalled(world, clause.subject).empty()) {
        return 0;
    }
    const double least =
        clause.comparison == Comparison::greater ? std::floor(clause.number) + 1 : std::ceil(clause.number);
    const bool isLowerBound = clause.comparison == Comparison::atLeast ||
                              clause.comparison == Comparison::greater ||
                              clause.comparison == Comparison::equal;
    return isLowerBound ? static_cast<int>(std::clamp<double>(least, 0, Conversions::unlimited)) : 0;
}

/// A breadth-first search over how many copies there are of each item.
class CountSearch {
public:
    enum class End : std::uint8_t { found, exhausted, gaveUp };

    /// Without `mixesFreely`, an input empties one item before it takes from another, as `craft` does.
    CountSearch(const Conversions& conversions, const std::vector<Demands>& goal, bool mixesFreely,
                Budget& budget)
        : conversions_(conversions),
          goal_(goal),
          mixesFreely_(mixesFreely),
          budget_(budget),
          width_(conversions.items.size()),
          hasFired_(conversions.all.size()) {}

    /// Looks at plans of up to `longest` steps.
    End run(std::size_t longest) {
        constexpr std::size_t statesWorthPricing = 200;
        std::size_t priceAt = statesWorthPricing;
        next_ = conversions_.stock;
        add({0, 0, 0});
        for (std::size_t node = 0; node < nodes_.size() && !isFound_ && nodes_[node].depth < longest;
             ++node) {
            if (nodes_.size() > priceAt && isOutOfReach()) {
                return End::exhausted;
            }
            priceAt *= nodes_.size() > priceAt ? 16U : 1U;
            next_.assign(countsOf(node).begin(), countsOf(node).end());
            for (std::size_t index = 0; index < conversions_.all.size(); ++index) {
                chooseInputs({node, index, nodes_[node].depth + 1}, 0);
            }
            if (budget_.isSpent()) {
                return End::gaveUp;
            }
        }
        return isFound_ ? End::found : End::exhausted;
    }

    bool hasSkippedMixes() const { return hasSkippedMixes_; }

    Words plan(const World& world) const {
        Words steps;
        for (std::size_t node = nodes_.size() - 1; node != 0; node = nodes_[node].parent) {
            steps.insert(steps.begin(), stepTo(world, node));
        }
        return steps;
    }

private:
    struct Node {
        std::size_t parent;
        std::size_t conversion;
        std::size_t depth;
    };

    std::span<const int> countsOf(std::size_t node) const {
        return std::span(counts_).subspan(node * width_, width_);
    }

    std::string_view bytesOf(std::size_t node) const {
        // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): hashed and compared as bytes.
        return {reinterpret_cast<const char*>(countsOf(node).data()), countsOf(node).size_bytes()};
    }

    bool isMet(const Demands& demands) const {
        return std::all_of(demands.begin(), demands.end(), [&](const Conversion::Input& demand) {
            return available(demand, 0) >= demand.count;
        });
    }

    std::int64_t available(const Conversion::Input& input, std::size_t firstChoice) const {
        std::int64_t copies = 0;
        for (const std::size_t item : std::span(input.choices).subspan(firstChoice)) {
            copies += next_[item];
        }
        return copies;
    }

    void add(const Node& node) {
        counts_.insert(counts_.end(), next_.begin(), next_.end());
        if (!seen_.insert(nodes_.size()).second) {
            counts_.resize(counts_.size() - width_);
            return;
        }
        nodes_.push_back(node);
        budget_.spend(node.depth);
        isFound_ =
            std::any_of(goal_.begin(), goal_.end(), [&](const Demands& demands) { return isMet(demands); });
    }

    void change(std::size_t item, int copies) {
        next_[item] += conversions_.stock[item] >= Conversions::unlimited ? 0 : copies;
    }

    void chooseInputs(const Node& node, std::size_t input) {
        const Conversion& conversion = conversions_.all[node.conversion];
        if (input < conversion.inputs.size()) {
            chooseCopies(node, input, 0, conversion.inputs[input].count, false);
            return;
        }
        hasFired_[node.conversion] = true;
        const auto isWithinRange = [&](const auto& output) {
            return next_[output.first] <= Conversions::unlimited;
        };
        if (!std::all_of(conversion.outputs.begin(), conversion.outputs.end(), isWithinRange)) {
            return;
        }
        for (const auto& [item, copies] : conversion.outputs) {
            change(item, copies);
        }
        add(node);
        for (const auto& [item, copies] : conversion.outputs) {
            change(item, -copies);
        }
    }

    void chooseCopies(const Node& node, std::size_t input, std::size_t choice, int lacking,
                      bool hasLeftSome) {
        const Conversion::Input& wanted = conversions_.all[node.conversion].inputs[input];
        if (lacking == 0) {
            chooseInputs(node, input + 1);
            return;
        }
        if (available(wanted, choice) < lacking) {
            return;
        }
        const std::size_t item = wanted.choices[choice];
        const auto least =
            static_cast<int>(std::max<std::int64_t>(lacking - available(wanted, choice + 1), 0));
        for (int taken = std::min(lacking, next_[item]); taken >= least && !isFound_ && !budget_.isSpent();
             --taken) {
            const bool leavesSome = taken > 0 && taken < next_[item];
            if (leavesSome && hasLeftSome && !mixesFreely_) {
                hasSkippedMixes_ = true;
                continue;
            }
            change(item, -taken);
            chooseCopies(node, input, choice + 1, lacking - taken, hasLeftSome || leavesSome);
            change(item, taken);
        }
    }

    /// Strikes out the conversions that can never run, and then asks whether the goal can be paid for.
    bool isOutOfReach() const {
        std::vector<const Conversion*> live;
        std::transform(conversions_.all.begin(), conversions_.all.end(), std::back_inserter(live),
                       [](const Conversion& conversion) { return &conversion; });
        for (bool hasShrunk = true; std::exchange(hasShrunk, false);) {
            for (std::size_t index = 0; index < conversions_.all.size(); ++index) {
                const Conversion* conversion = &conversions_.all[index];
                // Its first run has to be paid for by the others.
                if (!hasFired_[index] && std::erase(live, conversion) > 0) {
                    const bool isDead = isBeyondMeans(conversion->inputs, live, conversions_.stock);
                    live.insert(live.end(), isDead ? 0 : 1, conversion);
                    hasShrunk = hasShrunk || isDead;
                }
            }
        }
        const auto isUnaffordable = [&](const Conversion::Input& demand) {
            return isBeyondMeans(std::span(&demand, 1), live, conversions_.stock);
        };
        return std::all_of(goal_.begin(), goal_.end(), [&](const Demands& demands) {
            return std::any_of(demands.begin(), demands.end(), isUnaffordable);
        });
    }

    std::string stepTo(const World& world, std::size_t node) const {
        const Conversion& conversion = conversions_.all[nodes_[node].conversion];
        const std::span<const int> before = countsOf(nodes_[node].parent);
        std::vector<int> after(countsOf(node).begin(), countsOf(node).end());
        const Exchange& exchange = *conversion.exchange;
        std::string step = std::string(exchange.verb) + ' ';
        if (!exchange.recipe) {
            return step + inQuotes(world[exchange.item].id);
        }
        appendName(step, world.catalog()[exchange.recipe].id);
        for (const auto& [item, copies] : conversion.outputs) {
            after[item] -= copies;
        }
        // What it empties comes first, since `craft` takes all of an item before it turns to the next.
        Words used;
        bool hasChoice = false;
        for (const Conversion::Input& input : conversion.inputs) {
            const auto atHand = std::count_if(input.choices.begin(), input.choices.end(),
                                              [&](std::size_t item) { return before[item] > 0; });
            hasChoice = hasChoice || atHand > 1;
            for (const std::size_t item : input.choices) {
                const std::string& id = world[conversions_.items[item]].id;
                if (after[item] < before[item] && !contains(used, id)) {
                    used.insert(after[item] == 0 ? used.begin() : used.end(), id);
                }
            }
        }
        if (hasChoice && !used.empty()) {
            appendNameList(step += " using=", used);
        }
        return step;
    }

    struct SameCounts {
        const CountSearch* search;
        std::size_t operator()(std::size_t node) const {
            return std::hash<std::string_view>{}(search->bytesOf(node));
        }
        bool operator()(std::size_t left, std::size_t right) const {
            return search->bytesOf(left) == search->bytesOf(right);
        }
    };

    const Conversions& conversions_;
    const std::vector<Demands>& goal_;
    bool mixesFreely_;
    Budget& budget_;
    std::size_t width_;
    std::vector<bool> hasFired_;

    std::vector<Node> nodes_;
    /// `width_` counts for each node.
    std::vector<int> counts_;
    std::unordered_set<std::size_t, SameCounts, SameCounts> seen_{0, SameCounts{this}, SameCounts{this}};
    std::vector<int> next_;
    bool isFound_ = false;
    bool hasSkippedMixes_ = false;
};

}  // namespace

Estimate estimateByCounting(const World& world, const Survey& survey, const Condition& goal, Budget& budget) {
    std::set<ItemId> wanted;
    for (const std::vector<Clause>& clauses : goal.alternatives) {
        for (const Clause& clause : clauses) {
            const auto items = copiesDemanded(world, clause) > 0 ? itemsCalled(world, clause.subject)
                                                                 : std::span<const ItemId>();
            wanted.insert(items.begin(), items.end());
        }
    }
    if (!survey.isCountable || wanted.empty()) {
        return {};
    }
    const Conversions conversions(world, survey, wanted);
    std::vector<Demands> alternatives;
    for (const std::vector<Clause>& clauses : goal.alternatives) {
        Demands& demands = alternatives.emplace_back();
        for (const Clause& clause : clauses) {
            if (const int copies = copiesDemanded(world, clause); copies > 0) {
                demands.push_back({conversions.indexesOf(itemsCalled(world, clause.subject)), copies});
            }
        }
    }

    constexpr std::size_t anyLength = std::numeric_limits<std::size_t>::max();
    CountSearch plain(conversions, alternatives, false, budget);
    CountSearch::End end = plain.run(anyLength);
    Words plan = end == CountSearch::End::found ? plain.plan(world) : Words();
    if (plain.hasSkippedMixes() && end != CountSearch::End::gaveUp) {
        // By dropping stacks, a player can have `craft` take a mix that it otherwise would not.
        CountSearch mixed(conversions, alternatives, true, budget);
        if (const CountSearch::End mixedEnd = mixed.run(plan.empty() ? anyLength : plan.size() - 1);
            mixedEnd != CountSearch::End::exhausted) {
            end = mixedEnd;
            plan = end == CountSearch::End::found ? mixed.plan(world) : Words();
        }
    }
    return {end == CountSearch::End::exhausted, plan.size(), plan};
}

}  // namespace satchel::core
