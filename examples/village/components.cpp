#include "components.hpp"

namespace village {

ComponentTypes component_types() {
    ComponentTypes types;
    types.add<Walker>("walker", "A character.",
                      {{"figure", &Walker::figure, "The group of its parts."},
                       {"body", &Walker::body, "The part that has the walk."},
                       {"head", &Walker::head, "The part that bobs."},
                       {"tag", &Walker::tag, "The text of its name."}});
    types.add<Lamp>("lamp", "Something to light.",
                    {{"flame", &Lamp::flame, "What is enabled once it is lit."},
                     {"marker", &Lamp::marker, "What is enabled while it can be lit."},
                     {"reach", &Lamp::reach, "How near the player must come."},
                     {"last", &Lamp::last, "Whether it waits for all the others."}});
    types.add<Solid>("solid", "Blocks the player.",
                     {{"size", &Solid::size, "Of the ground that it stands on."}});
    return types;
}

} // namespace village
