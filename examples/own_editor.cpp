#include <diorama/editor.hpp>

struct Spin {
    double speed = 90;
};

void spin(diorama::Scene& scene, double dt) {
    scene.each<const Spin>([&](diorama::Entity entity, const Spin& part) {
        scene.transform(entity).rotation += diorama::degrees(part.speed * dt);
    });
}

int main(int argc, char** argv) {
    diorama::ComponentTypes types;
    types.add<Spin>("spin", "Turns its entity.", {{"speed", &Spin::speed, "Degrees a second."}});
    diorama::run_editor({.file = argc > 1 ? argv[1] : "level.json",
                         .types = types,
                         .systems = {{spin, diorama::Runs::playing}}});
}
