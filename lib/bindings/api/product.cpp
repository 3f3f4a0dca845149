#include "api/product.hpp"

#include "balance/balance_verbs.hpp"
#include "briefing/agent_verbs.hpp"
#include "room/room_verbs.hpp"
#include "solver/solver_verbs.hpp"
#include "sources/game_file_reader.hpp"
#include "verbs/table.hpp"

namespace satchel::core {

const Language& satchelLanguage() {
    const auto allVerbs = [] {
        std::vector<VerbGroup> groups = coreVerbs();
        groups.push_back(solverVerbs());
        groups.push_back(balanceVerbs());
        std::ranges::copy(agentVerbs(), std::back_inserter(groups));
        groups.push_back(roomVerbs());
        return groups;
    };
    static const Language language(allVerbs(), isSolvableBySearch);
    return language;
}

SceneLoader makeLoader() {
    return SceneLoader(satchelLanguage(), makeGameFileReader);
}

std::shared_ptr<SceneLoader> makeSharedLoader() {
    return std::make_shared<SceneLoader>(satchelLanguage(), makeGameFileReader);
}

}  // namespace satchel::core
