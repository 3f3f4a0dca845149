#include "scenes/loot_reading.hpp"

#include <algorithm>
#include "scenes/catalog_reading.hpp"

namespace satchel::core {

namespace {

void requireWithinLimits(const RollSize& size, SourcePosition position) {
    if (!size.isWithinLimits()) {
        failAt(position,
               "one roll, with the tables inside it, could pass the limit of {} picks and tries, or of {} "
               "copies",
               limits::drawsInARoll, limits::copiesInARoll);
    }
}

class LootSizer {
public:
    LootSizer(Reader& reader, Catalog& catalog, const std::vector<SourcePosition>& positions)
        : reader_(reader), tables_(catalog.lootTables), positions_(positions), isMeasured_(tables_.size()) {}

    RollSize sizeOf(std::size_t index) {
        LootTable& table = tables_[index];
        if (!isMeasured_[index]) {
            chain_.push_back(table.id);
            try {
                table.size = measure(index);
            } catch (const DocumentError& fault) {
                reject(table, fault);
            }
            chain_.pop_back();
            isMeasured_[index] = true;
        }
        return table.size;
    }

private:
    void reject(LootTable& table, const DocumentError& fault) {
        reader_.withinPath("lootTables", table.id, [&] { reader_.error(fault.position(), fault.what()); });
        table.entries.clear();
        table.tried.clear();
        table.picked.clear();
    }

    RollSize sizeOf(const LootEntry& entry) {
        if (!entry.table) {
            return {1, entry.item ? static_cast<double>(entry.count.most) : 0, 0};
        }
        if (const std::string& id = tables_[entry.table.index()].id; contains(chain_, id)) {
            failAt(entry.position, "a table contains itself: {} -> {}",
                   joinWith(Words(std::ranges::find(chain_, id), chain_.end()), " -> "), id);
        }
        if (std::ssize(chain_) > limits::nesting) {
            failTooDeep(entry.position);
        }
        const RollSize inner = sizeOf(entry.table.index());
        return {1 + entry.count.most * std::max(inner.draws, 1.0), entry.count.most * inner.copies,
                inner.levels};
    }

    [[noreturn]] static void failTooDeep(SourcePosition position) {
        failAt(position, "tables within tables pass the limit of {} levels", limits::nesting);
    }

    RollSize measure(std::size_t index) {
        const LootTable& table = tables_[index];
        RollSize tried;
        RollSize pick;
        for (const LootEntry& entry : table.entries) {
            const RollSize size = sizeOf(entry);
            tried.levels = std::max(tried.levels, size.levels + 1);
            if (entry.chance) {
                tried.draws += size.draws;
                tried.copies += size.copies;
            } else {
                pick = {std::max(pick.draws, size.draws), std::max(pick.copies, size.copies)};
            }
        }
        const RollSize whole{tried.draws + table.rolls.most * pick.draws,
                             tried.copies + table.rolls.most * pick.copies, tried.levels};
        if (whole.levels > limits::nesting) {
            failTooDeep(positions_[index]);
        }
        requireWithinLimits(whole, positions_[index]);
        return whole;
    }

    Reader& reader_;
    std::vector<LootTable>& tables_;
    const std::vector<SourcePosition>& positions_;
    std::vector<bool> isMeasured_;
    Words chain_;
};

}  // namespace

void readLootTables(Reader& reader, const Value& scene, Catalog& catalog) {
    std::vector<const Member*> definitions;
    TextMap<std::string_view> idsByFolded;
    const auto noteOne = [&](const Member& member) {
        requireNoTwin(idsByFolded, member, "loot table");
        definitions.push_back(&member);
    };
    forEachDefinition(reader, scene, "lootTables", limits::items, noteOne, requireOwnId);
    std::ranges::sort(definitions, {}, &Member::key);
    // Every table gets its id before any is read, since tables refer to each other.
    std::vector<SourcePosition> positions;
    for (const Member* definition : definitions) {
        catalog.declareLootTable(definition->key);
        positions.push_back(definition->keyPosition());
    }
    for (std::size_t index = 0; index < definitions.size(); ++index) {
        reader.withinPath("lootTables", definitions[index]->key,
                          [&] { readRecord(reader, definitions[index]->value, catalog.lootTables[index]); });
    }
    LootSizer sizer(reader, catalog, positions);
    for (std::size_t index = 0; index < definitions.size(); ++index) {
        sizer.sizeOf(index);
    }
}

void addTablesOfRecipes(Reader& reader, Catalog& catalog) {
    for (Recipe& recipe : catalog.recipes) {
        if (std::ranges::none_of(recipe.outputs, &RecipeOutput::isRolled)) {
            continue;
        }
        reader.withinPath("recipes", recipe.id, [&] {
            // Saves store how often a table has been rolled under its id, so this id must never change.
            const std::string id = "craft " + recipe.id;
            const SourcePosition position = recipe.outputs.front().position;
            LootTable* table = catalog.declareLootTable(id);
            if (table == nullptr) {
                failAt(position,
                       "the rolls of this recipe are counted under {}, which is also a loot table's id; "
                       "rename that table",
                       cite(id));
            }
            table->isOfARecipe = true;
            for (const RecipeOutput& output : recipe.outputs) {
                if (output.isRolled()) {
                    const RollSize each = output.table ? catalog[output.table].size : RollSize{0, 1, 0};
                    table->size = {table->size.draws + 1 + output.count.most * each.draws,
                                   table->size.copies + output.count.most * each.copies,
                                   std::max(table->size.levels, each.levels + 1)};
                    table->tried.push_back(table->entries.size());
                    table->entries.push_back({output.item, output.table, false, output.chance.value_or(1), 1,
                                              output.count, output.data, output.position});
                }
            }
            recipe.rolledOutputs = LootTableId(catalog.lootTables.size() - 1);
            requireWithinLimits(table->size, position);
        });
    }
}

}  // namespace satchel::core
