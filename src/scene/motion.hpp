#pragma once

#include "scene/pool.hpp"

#include <diorama/core/transform.hpp>

#include <vector>

namespace diorama::internal::scene {

/// How each Transform changed over the last step, for drawing between steps. It compares values from the end
/// of one step to the end of the next, so it makes no difference where or how a game moves things.
class Motion {
public:
    /// The entity is new, or has teleported: wherever it is now, it did not travel there.
    void jump(Index index);

    /// From rest() until stir(), an entity that has not moved is taken to stay put, and costs a step nothing.
    void rest(const Pool& transforms, Index index);
    void stir(const Pool& transforms, Index index);

    void begin_step(const Pool& transforms);

    /// With `continuous` false, nothing counts as having moved.
    void end_step(const Pool& transforms, bool continuous);

    [[nodiscard]] bool moved(Index index) const { return states_[index] == State::moved; }

    /// `now`, with the fraction `back` of the last step's change undone.
    [[nodiscard]] Transform rewind(Index index, const Transform& now, double back) const;

private:
    enum class State : std::uint8_t { still, moved, jumped };

    std::vector<State> states_;
    std::vector<Transform> last_;
    std::vector<Transform> before_last_; ///< Kept only for those that moved.
    std::vector<Index> jumped_;
    std::vector<std::uint8_t> resting_; ///< By slot in the pool.
};

} // namespace diorama::internal::scene
