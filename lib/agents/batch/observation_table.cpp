#include "batch/observation_table.hpp"

#include "briefing/goal_words.hpp"
#include "rules/stats.hpp"
#include "session/whole_names.hpp"

namespace satchel::core {

ObservationTable::ObservationTable(const CensusOfTasks& census, std::span<const Session> tasks)
    : stepsLeft_(add("steps left")),
      health_(add("health")),
      coins_(add("coins")),
      freeSlots_(add("free slots")) {
    const World& world = tasks.front().world();
    for (const std::string& stat : census.stats) {
        stats_.emplace_back(stat, add("stat " + stat));
    }
    for (const Recipe& recipe : world.catalog().recipes) {
        if (recipe.mustLearn) {
            learned_[recipe.id] = add("learned " + recipe.id);
        }
    }
    addKinds(census, world);
    addThings(census);
    addGoals(census, tasks);
}

ObservationTable::Column ObservationTable::add(std::string name, bool isNeeded) {
    if (!isNeeded) {
        return {};
    }
    names_.push_back(std::move(name));
    return Column(names_.size() - 1);
}

void ObservationTable::addKinds(const CensusOfTasks& census, const World& world) {
    for (const Kind& kind : census.kinds) {
        const bool isWearable =
            std::ranges::any_of(kind.items, [&](ItemId item) { return !!world[item].equip; });
        const bool hasPrice =
            std::ranges::any_of(kind.items, [&](ItemId item) { return world[item].price.has_value(); });
        kinds_.push_back({add("carrying " + kind.name), add("wearing " + kind.name, isWearable),
                          add("sees " + kind.name), add("on sale " + kind.name, hasPrice)});
    }
}

void ObservationTable::addThings(const CensusOfTasks& census) {
    things_.resize(census.words.size());
    for (const auto& [id, forms] : census.things) {
        const bool isPlace = isEver(forms, [](const Entity& thing) { return thing.traits().place; });
        things_[census.find(id).index()] = {
            add((isPlace ? "at " : "near ") + id),
            add("open " + id, isEver(forms, [](const Entity& thing) { return thing.lid; })),
            add("locked " + id, isEver(forms, [](const Entity& thing) { return thing.lock; })),
            add("health of " + id, isEver(forms, [](const Entity& thing) { return thing.health; }))};
    }
}

/// Adds a column for each item, which holds the number of copies that the goal asks for, and a column for
/// every other clause that occurs in some goal.
void ObservationTable::addGoals(const CensusOfTasks& census, std::span<const Session> tasks) {
    const std::size_t firstItem = names_.size();
    for (const Kind& kind : std::span(census.kinds).first(census.maskedKinds.size())) {
        add("goal " + kind.name);
    }
    TextMap<Column> others;
    for (const Session& task : tasks) {
        const World& world = task.world();
        std::vector<std::pair<Column, float>>& goal = goals_.emplace_back();
        for (const std::vector<Clause>& clauses : task.settings().goal->form->alternatives) {
            for (const Clause& written : clauses) {
                const Clause clause = withWholeName(world.catalog(), written);
                const bool asksForCopies =
                    (clause.kind == Clause::Kind::has || clause.kind == Clause::Kind::owns) &&
                    !clause.isNegated && clause.namesAnItem();
                const std::span<const ItemId> items =
                    asksForCopies ? world.catalog().itemsCalled(clause.subject) : std::span<const ItemId>();
                if (items.size() == 1) {
                    goal.emplace_back(Column(firstItem + items.front().index()), clause.number);
                    continue;
                }
                const std::string name = "goal: " + conditionInWords(world, {{{clause}}, {}});
                Column& column = others[name];
                goal.emplace_back(column = column ? column : add(name), 1);
            }
        }
    }
}

void ObservationTable::fillPlayer(const Session& session, std::span<float> row) const {
    const World& world = session.world();
    const Entity& self = world[session.player()];
    row[health_.index()] = self.health ? static_cast<float>(self.health->current) : 0;
    row[coins_.index()] = self.wallet ? static_cast<float>(self.wallet->coins) : 0;
    for (const ContainerId container : self.containers().carried) {
        row[freeSlots_.index()] += static_cast<float>(world[container].freeSlots());
    }
    for (const auto& [stat, column] : stats_) {
        row[column.index()] = static_cast<float>(statValue(world, session.player(), stat));
    }
    for (const std::string& recipe : self.recipes.orEmpty()) {
        if (const auto found = learned_.find(recipe); found != learned_.end()) {
            row[found->second.index()] = 1;
        }
    }
}

void ObservationTable::fill(const Session& session, std::size_t task, const Sight& sight,
                            std::span<float> row) const {
    const auto addTo = [&](Column column, auto amount) {
        if (column) {
            row[column.index()] += static_cast<float>(amount);
        }
    };
    std::ranges::fill(row, 0.0F);
    addTo(stepsLeft_, std::max<std::int64_t>(*session.settings().task->maxSteps - session.progress.steps, 0));
    if (session.player()) {
        fillPlayer(session, row);
    }
    for (const auto& [column, amount] : goals_[task]) {
        addTo(column, amount);
    }
    for (const Sight::Copies& copies : sight.stacks()) {
        addTo(kinds_[copies.kind.index()].at(static_cast<std::size_t>(copies.where)), copies.count);
    }
    for (const Sight::Meaning& meaning : sight.meanings()) {
        if (meaning.thing) {
            const Entity& thing = session.world()[meaning.thing];
            const auto& [seen, open, locked, health] = things_[meaning.word.index()];
            addTo(seen, 1);
            addTo(open, thing.lid && thing.lid->open);
            addTo(locked, thing.isLocked());
            addTo(health, thing.health ? thing.health->current : 0);
        }
    }
}

}  // namespace satchel::core
