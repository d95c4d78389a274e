#include "launch.hpp"
#include "orbit.hpp"

int main(int argc, char** argv) {
    return examples::launch<orbit::Orbit>(argc, argv);
}
