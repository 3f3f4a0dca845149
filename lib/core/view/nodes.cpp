#include "view/nodes.hpp"

namespace satchel::core {

Value toValue(const Nodes& nodes) {
    Value list = Value::list();
    for (const auto& [id, is, facts, actions] : nodes) {
        list.push(Value::map()
                      .add("id", id)
                      .add("is", is)
                      .add("facts", Value::listOf(facts))
                      .add("actions", Value::listOf(actions)));
    }
    return list;
}

std::string toText(const Nodes& nodes) {
    std::string text;
    for (const auto& [id, is, facts, actions] : nodes) {
        text.append(is).append(id.empty() ? "\n" : " (" + id + ")\n");
        for (const std::string& fact : facts) {
            text.append("  ").append(fact).push_back('\n');
        }
        for (const std::string& action : actions) {
            text.append("  > ").append(action).push_back('\n');
        }
    }
    return text;
}

}  // namespace satchel::core
