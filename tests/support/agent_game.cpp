#include "support/agent_game.hpp"

#include "api/product.hpp"
#include "session/opening.hpp"

namespace satchel::test {

using namespace core;  // NOLINT(google-build-using-namespace)

Environment agentGame(const std::string& scene, Role role) {
    const auto loader = makeSharedLoader();
    const SceneDocument document = loader->parse(scene, SATCHEL_FIXTURES "/scene.yaml");
    Words warnings;
    Environment environment(loader, openScene(*loader, document, {}, warnings), role);
    environment.setLooseness(Looseness::loose, Looseness::phrasesOnly);
    return environment;
}

}  // namespace satchel::test
