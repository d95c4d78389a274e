#pragma once

#include "draw/contour.hpp"

#include <diorama/draw/light.hpp>

#include <memory>
#include <vector>

namespace diorama {
struct Caster;
}

/// The form in which frames and sets keep lights and casters.
namespace diorama::internal::draw {

class Store;

struct LightRecord {
    Light light;
    Vec2 position;
    Vec2 aim;              ///< Its +x, of length 1.
    bool mirrored = false; ///< Its +y is turned from its +x the other way than the world's.
    std::shared_ptr<const Picture> cookie;
    Sampler cookie_sampler;
};

struct CasterRecord {
    enum class Form : std::uint8_t {
        square,  ///< From (0, 0) to (1, 1).
        disc,    ///< Within that square.
        picture, ///< A contour within that square, which is turned over where +y is up.
        contour,
        polygon,
    };

    Affine place;
    Bounds bounds; ///< After `place`.
    double height = Bounds::endless;
    Form form = Form::square;
    bool convex = true;
    std::uint32_t first_edge = 0; ///< A polygon's, in its list.
    std::uint32_t edge_count = 0;
    std::shared_ptr<const Contour> contour;
};

struct CasterList {
    /// Checks a caster, and adds it unless it can cast nothing.
    void add(const Store& store, const Caster& caster, const Affine& place);

    std::vector<CasterRecord> casters;
    std::vector<Segment> edges;
};

struct CasterSetData {
    std::uint64_t identity = new_identity();
    CasterList list;
    BoxTree tree;
    double tallest = 0;
};

struct CasterSetDraw {
    Affine place;
    std::shared_ptr<const CasterSetData> set;
};

/// A frame's lights and what blocks them.
struct Illumination {
    void clear() {
        lights.clear();
        loose.casters.clear();
        loose.edges.clear();
        sets.clear();
    }

    std::vector<LightRecord> lights;
    CasterList loose;
    std::vector<CasterSetDraw> sets;
};

} // namespace diorama::internal::draw
