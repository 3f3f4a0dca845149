#include "schema/record_shapes.hpp"
#include "schema/record_writing.hpp"
#include "schema/settings.hpp"
#include "schema/source_spec.hpp"

// The declared types that other files read, write or describe by name. The types nested in them are
// instantiated implicitly.

namespace satchel::core {

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
#define SATCHEL_RECORD(Type)                                \
    template void readRecord(Reader&, const Value&, Type&); \
    template Value writeRecord(const Writer&, const Type&); \
    template const Shape& shapeOf<Type>()
// NOLINTEND(bugprone-macro-parentheses)

SATCHEL_RECORD(Bonus);
SATCHEL_RECORD(ContainerSpec);
SATCHEL_RECORD(CopyData);
SATCHEL_RECORD(EntitySpec);
SATCHEL_RECORD(EquipmentSpec);
SATCHEL_RECORD(GlobalState);
SATCHEL_RECORD(History);
SATCHEL_RECORD(Ingredient);
SATCHEL_RECORD(ItemDef);
SATCHEL_RECORD(ItemSet);
SATCHEL_RECORD(LootTable);
SATCHEL_RECORD(Modifier);
SATCHEL_RECORD(Profile);
SATCHEL_RECORD(Recipe);
SATCHEL_RECORD(Settings);
SATCHEL_RECORD(SourceSpec);
SATCHEL_RECORD(StackRecord);
SATCHEL_RECORD(EntityState);

std::string_view snapshotKeyOf(std::string_view key) {
    static const auto keys = [] {
        std::map<std::string_view, std::string> marked;
        for (const FieldShape& field : shapeOf<GlobalState>().fields) {
            marked[field.key] = '$' + std::string(field.key);
        }
        return marked;
    }();
    return keys.at(key);
}

}  // namespace satchel::core
