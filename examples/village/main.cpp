#include "game.hpp"
#include "launch.hpp"

int main(int argc, char** argv) {
    return examples::launch<village::Game>(argc, argv);
}
