#include "base/keyed_dice.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace satchel::core {

KeyedDice::KeyedDice(std::string_view key) : state_(XXH3_64bits(key.data(), key.size())) {}

}  // namespace satchel::core
