#include "coupling.hpp"

#include <vector>

namespace {

constexpr double metres = Coupling::metres_a_cell, per_second = Coupling::steps_a_second;
constexpr double kilograms = metres * metres, newtons = kilograms * metres * per_second * per_second;

b2Vec2 scaled(scree_vector vector, double scale) {
    return {float(vector.x * scale), float(vector.y * scale)};
}

std::vector<b2Vec2> points_of(const scree_vertex *vertices, uint32_t count) {
    std::vector<b2Vec2> points;
    for (uint32_t i = 0; i < count; i++) points.emplace_back(vertices[i].x, vertices[i].y);
    return points;
}

} // namespace

Coupling::Coupling(scree_world *coupled)
    : world(coupled), physics({0, float(gravity * metres * per_second * per_second)}) {
    for (scree_body each{}; (each = scree_world_next_body(world, each)).generation;) adopt(each);
}

b2Body *Coupling::add(const scree_prefab &sprite, scree_pose pose) {
    scree_body_def def{};
    def.sprite = sprite;
    def.pose = pose;
    scree_body id;
    scree::check(scree_body_create(world, &def, &id, nullptr));
    return adopt(id);
}

b2Body *Coupling::body_at(scree_point cell) const {
    const scree_body id = scree_world_body_at(world, cell.x, cell.y);
    return id.generation ? twins.at(id.index).body : nullptr;
}

b2Body *Coupling::adopt(scree_body id) {
    scree_body_info info;
    scree::check(scree_body_describe(world, id, &info));
    b2BodyDef def;
    def.type = b2_dynamicBody;
    def.position = scaled(info.pose.position, metres);
    def.angle = float(info.pose.angle);
    const Twin &twin = twins[id.index] = {id, physics.CreateBody(&def), {0, 0}};
    reshape(twin);
    return twin.body;
}

void Coupling::reshape(const Twin &twin) {
    scree_piece_list pieces;
    scree_body_info info;
    scree::check(scree_body_pieces(world, twin.id, metres_a_cell, &pieces));
    scree::check(scree_body_describe(world, twin.id, &info));
    const b2Vec2 centre = scaled(info.mass.centre, metres),
                 velocity = twin.body->GetLinearVelocityFromLocalPoint(centre);
    const float spin = twin.body->GetAngularVelocity();
    while (b2Fixture *old = twin.body->GetFixtureList()) twin.body->DestroyFixture(old);
    for (uint32_t i = 0; i < pieces.count; i++) {
        b2PolygonShape shape;
        shape.Set(points_of(pieces.items[i].vertices, pieces.items[i].vertex_count).data(),
                  int32(pieces.items[i].vertex_count));
        twin.body->CreateFixture(&shape, 0)->SetFriction(0.6f);
    }
    // Box2D 2.4 takes the inertia about the origin.
    const auto mass = float(info.mass.mass * kilograms);
    const b2MassData data{
        mass, centre, float(info.mass.inertia * kilograms * metres * metres) + mass * centre.LengthSquared()};
    twin.body->SetMassData(&data);
    twin.body->SetLinearVelocity(velocity);
    twin.body->SetAngularVelocity(spin);
    twin.body->SetAwake(true);
}

void Coupling::follow(const scree_body_event &event) {
    if (event.type == SCREE_BODY_RESHAPED) return reshape(twins.at(event.body.index));
    if (event.type == SCREE_BODY_GONE) {
        physics.DestroyBody(twins.at(event.body.index).body);
        twins.erase(event.body.index);
        return;
    }
    b2Body *added = adopt(event.body);
    if (event.type != SCREE_BODY_SPLIT_OFF) return;
    const b2Body *parent = twins.at(event.parent.index).body;
    added->SetLinearVelocity(parent->GetLinearVelocityFromWorldPoint(added->GetWorldCenter()));
    added->SetAngularVelocity(parent->GetAngularVelocity());
}

void Coupling::follow_terrain() {
    scree_outline_def def = scree_outline_def_default();
    def.scale = metres_a_cell;
    scree_outline_list outlines;
    scree::check(scree_world_take_outlines(world, &def, &outlines));
    for (const scree_outline *each = outlines.items; each != outlines.items + outlines.count; each++) {
        b2Body *&ground = terrain[{each->corner.x, each->corner.y}];
        if (ground) physics.DestroyBody(ground);
        b2BodyDef fixed;
        fixed.position = scaled({double(each->corner.x), double(each->corner.y)}, metres);
        ground = each->chain_count ? physics.CreateBody(&fixed) : nullptr;
        for (uint32_t i = 0; i < each->chain_count; i++) {
            const std::vector<b2Vec2> points =
                points_of(each->chains[i].vertices, each->chains[i].vertex_count);
            b2ChainShape shape;
            if (each->chains[i].is_loop)
                shape.CreateLoop(points.data(), int32(points.size()));
            else
                shape.CreateChain(&points[1], int32(points.size() - 2), points.front(), points.back());
            ground->CreateFixture(&shape, 0)->SetFriction(0.6f);
        }
    }
}

void Coupling::apply_forces() {
    std::vector<scree_body> ids;
    for (const auto &[index, twin] : twins) ids.push_back(twin.id);
    std::vector<scree_forces> forces(ids.size());
    scree::check(scree_world_body_forces(world, ids.data(), uint32_t(ids.size()), gravity, forces.data()));
    for (size_t i = 0; i < ids.size(); i++) {
        Twin &twin = twins.at(ids[i].index);
        const b2Vec2 force = scaled(forces[i].force, newtons);
        if (twin.body->IsAwake()) twin.force_when_awake = force;
        // A sleeper wakes when the water around it rises or drains.
        const bool wakes =
            (force - twin.force_when_awake).Length() > twin.body->GetMass() * physics.GetGravity().y / 10;
        twin.body->ApplyForceToCenter(force, wakes);
        twin.body->ApplyTorque(float(forces[i].torque * newtons * metres), false);
    }
}

void Coupling::step() {
    follow_terrain();
    apply_forces();
    physics.Step(1 / steps_a_second, 8, 3);
    for (const auto &[index, twin] : twins) {
        const b2Vec2 at = twin.body->GetPosition();
        scree::check(scree_body_set_pose(
            world, twin.id, {{double(at.x) / metres, double(at.y) / metres}, double(twin.body->GetAngle())}));
    }
    scree::check(scree_world_step(world));
    const scree_body_event_list events = scree_world_body_events(world);
    for (uint32_t i = 0; i < events.count; i++) follow(events.items[i]);
}
