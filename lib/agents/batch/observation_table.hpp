#pragma once

#include "batch/sight.hpp"

namespace satchel::core {

/// The columns of an observation: what the player knows, and the goal. Threads may share a table.
class ObservationTable {
public:
    ObservationTable(const CensusOfTasks& census, std::span<const Session> tasks);

    const Words& names() const { return names_; }
    void fill(const Session& session, std::size_t task, const Sight& sight, std::span<float> row) const;

private:
    using Column = Id<float>;

    struct ThingColumns {
        /// For a place, this column says whether the player is there.
        Column seen;
        Column open;
        Column locked;
        Column health;
    };

    Column add(std::string name, bool isNeeded = true);
    void addKinds(const CensusOfTasks& census, const World& world);
    void addThings(const CensusOfTasks& census);
    void addGoals(const CensusOfTasks& census, std::span<const Session> tasks);
    void fillPlayer(const Session& session, std::span<float> row) const;

    Words names_;
    Column stepsLeft_;
    Column health_;
    Column coins_;
    Column freeSlots_;
    std::vector<std::pair<std::string, Column>> stats_;
    TextMap<Column> learned_;
    /// Indexed by kind, and then by `Sight::Where`.
    std::vector<std::array<Column, 4>> kinds_;
    /// Indexed by the word for the thing's id.
    std::vector<ThingColumns> things_;
    /// Indexed by task.
    std::vector<std::vector<std::pair<Column, float>>> goals_;
};

}  // namespace satchel::core
