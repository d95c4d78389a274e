#include "vulkan/shim.hpp"

#include "draw/frame_data.hpp"
#include "image/premultiply.hpp"

namespace diorama::test {

using namespace internal;

namespace {

Shim* shim = nullptr;

template <auto Member>
std::string name_of;

template <auto Member, class Result, class... Arguments>
PFN_vkVoidFunction watch(const char* name, Result (* /*signature*/)(Arguments...)) {
    name_of<Member> = name;
    const auto watched = [](Arguments... arguments) -> Result {
        if constexpr (std::is_same_v<Result, VkResult>) {
            if (std::exchange(shim->calls_until_failure, std::max(shim->calls_until_failure - 1, -1)) == 0) {
                return shim->failure;
            }
        }
        ++shim->calls[name_of<Member>];
        return (shim->real.*Member)(arguments...);
    };
    return reinterpret_cast<PFN_vkVoidFunction>(+watched);
}

PFN_vkVoidFunction find_in_device(VkDevice device, const char* name) {
    if (std::exchange(shim->device, device) != device) {
        shim->real.load(device);
    }
    if (shim->replacements.contains(name)) {
        return shim->replacements[name];
    }
#define DIORAMA_WATCH(call)                                                                                  \
    if (std::string_view(name) == "vk" #call) {                                                              \
        return watch<&vulkan::Api::call>(name, shim->real.call);                                             \
    }
    DIORAMA_DEVICE_CALLS(DIORAMA_WATCH)
    return nullptr;
}

PFN_vkVoidFunction find_in_instance(VkInstance instance, const char* name) {
    const PFN_vkGetInstanceProcAddr loader = vulkan::open_loader();
    if (std::string_view(name) == "vkGetDeviceProcAddr") {
        shim->real.load(loader, instance);
        shim->device = nullptr;
        return reinterpret_cast<PFN_vkVoidFunction>(find_in_device);
    }
    return shim->replacements.contains(name) ? shim->replacements[name] : loader(instance, name);
}

} // namespace

Shim::Shim() {
    shim = this;
}

Shim::~Shim() {
    stop();
    shim = nullptr;
}

void Shim::start(vulkan::Options options) {
    options.validate = validates;
    options.log = fail_on_error;
    backend_ = vulkan::make_executor(options, find_in_instance);
}

void Shim::draw(const Frame& frame) {
    backend_->execute(planner_.plan(draw::FrameData::of(frame)));
}

Image Shim::read(Size size) {
    std::vector<std::uint32_t> pixels(size.area());
    backend_->read({pixels.data(), static_cast<std::size_t>(size.width)});
    Image picture(size);
    std::ranges::transform(pixels, picture.pixels().begin(), image::unpremultiply);
    return picture;
}

Image Shim::render(const Frame& frame) {
    draw(frame);
    return read(frame.output().drawn().size());
}

} // namespace diorama::test
