//! One azalea player on loopback, driven from `player.py`.
//!
//! Each line of input is an action in JSON, answered by one line with what azalea then knows.
//! Standard error gets azalea's warnings and errors, and nothing else.

use std::{cell::RefCell, collections::BTreeMap, env, io, process, rc::Rc};

use azalea::{
    Client, Event, SprintDirection, Vec3, WalkDirection,
    account::Account,
    buf::AzBufVar,
    core::{entity_id::MinecraftEntityId, hit_result::HitResult},
    ecs::{entity::Entity, query::With},
    entity::{
        HasClientLoaded, Position,
        metadata::{GlowItemFrame, ItemFrameItem},
    },
    inventory::components::MapId,
    protocol::packets::{
        Packet, ProtocolPacket,
        game::{
            ClientboundGamePacket, ServerboundAttack, ServerboundClientCommand, ServerboundInteract,
            s_client_command::Action, s_interact::InteractionHand,
        },
    },
};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, BufReader, stdin},
    sync::mpsc::UnboundedReceiver,
    task::{LocalSet, spawn_local},
};

const LONGEST_WALK: usize = 400; // ticks
const CLOSE_ENOUGH: f64 = 0.4; // blocks; a sprinting jump covers less than twice this in a tick

/// What the server has sent that azalea parses but does not keep.
#[derive(Default)]
struct Heard {
    lines: Vec<String>,
    packets: BTreeMap<&'static str, u32>,
    vehicle: Option<MinecraftEntityId>,
}

async fn listen(bot: Client, mut events: UnboundedReceiver<Event>, heard: Rc<RefCell<Heard>>) {
    while let Some(event) = events.recv().await {
        let mut heard = heard.borrow_mut();
        match event {
            Event::Packet(packet) => {
                *heard.packets.entry(packet.name()).or_default() += 1;
                match &*packet {
                    ClientboundGamePacket::SystemChat(chat) if !chat.overlay => {
                        heard.lines.push(chat.content.to_string())
                    }
                    ClientboundGamePacket::SetPassengers(ride) => {
                        if ride.passengers.contains(&bot.minecraft_id()) {
                            heard.vehicle = Some(ride.vehicle);
                        } else if heard.vehicle == Some(ride.vehicle) {
                            heard.vehicle = None;
                        }
                    }
                    _ => {}
                }
            }
            Event::Disconnect(reason) => fail(&format!("Disconnected: {:?}", reason.map(|r| r.to_string()))),
            Event::ConnectionFailed(error) => fail(&format!("Could not connect: {error}")),
            _ => {}
        }
    }
}

fn fail(reason: &str) -> ! {
    eprintln!("{reason}");
    process::exit(1)
}

/// Holds the keys until the player is there. Returns its height and speed along the way.
async fn walk(bot: &Client, x: f64, z: f64, sprint: bool, jump: bool) -> Value {
    let mut path = Vec::new();
    while (bot.position().x - x).hypot(bot.position().z - z) > CLOSE_ENOUGH {
        if path.len() == LONGEST_WALK {
            fail(&format!("Stuck at {} on the way to {x} {z}", bot.position()));
        }
        bot.look_at(Vec3::new(x, bot.eye_position().y, z));
        if sprint {
            bot.sprint(SprintDirection::Forward)
        } else {
            bot.walk(WalkDirection::Forward)
        }
        bot.set_jumping(jump);
        bot.wait_ticks(1).await;
        path.push([bot.position().y, bot.physics().velocity.horizontal_distance_squared().sqrt()]);
    }
    bot.walk(WalkDirection::None);
    bot.set_jumping(false);
    while !bot.physics().on_ground() || bot.physics().velocity.horizontal_distance_squared() > 1e-4 {
        bot.wait_ticks(1).await;
    }
    json!(path)
}

async fn act(bot: &Client, request: &Value) -> Value {
    let number = |at: usize| request[at].as_f64().expect("a number");
    let point = |at: usize| Vec3::new(number(at), number(at + 1), number(at + 2));
    let id = || MinecraftEntityId(number(1) as i32);
    match request[0].as_str().expect("an action") {
        "wait" => {}
        "walk" => return walk(bot, number(1), number(2), request[3] == true, request[4] == true).await,
        "look_at" => bot.look_at(point(1)),
        "turn" => bot.set_direction(number(1) as f32, number(2) as f32),
        "sneak" => bot.set_crouching(request[1] == true),
        "chat" => bot.chat(request[1].as_str().expect("a line")),
        "statistics" => bot.write_packet(ServerboundClientCommand { action: Action::RequestStats }),
        "use" => bot.start_use_item(),
        "attack" => attack(bot, id()),
        // azalea's own right click gives a place in the world, where the protocol has an offset.
        "interact" => bot.write_packet(ServerboundInteract {
            entity_id: id(),
            hand: InteractionHand::MainHand,
            location: point(2).into(),
            using_secondary_action: false,
        }),
        "click_slot" if request[2] == true => bot.get_inventory().right_click(number(1) as usize),
        "click_slot" => bot.get_inventory().left_click(number(1) as usize),
        "close_window" => bot.get_inventory().close(),
        other => fail(&format!("No such action: {other}")),
    }
    Value::Null
}

/// azalea 0.16.0 writes this entity id as four bytes. Its commit ddef3711 makes it a varint, as here.
fn attack(bot: &Client, target: MinecraftEntityId) {
    let mut packet = vec![ServerboundAttack { entity_id: target }.into_variant().id() as u8];
    target.azalea_write_var(&mut packet).expect("room");
    bot.with_raw_connection_mut(|mut raw| raw.net_conn().expect("a socket").write_raw(&packet))
        .expect("sent");
}

fn triple(point: Vec3) -> [f64; 3] {
    [point.x, point.y, point.z]
}

/// The id and position of each glow item frame that holds a map.
fn frames(bot: &Client) -> Vec<Value> {
    let mut ecs = bot.ecs.write();
    let mut query = ecs.query_filtered::<(Entity, &Position, &ItemFrameItem), With<GlowItemFrame>>();
    let ids = ecs.get::<azalea::entity::indexing::EntityIdIndex>(bot.entity).expect("an index");
    query
        .iter(&ecs)
        .filter(|(_, _, item)| item.0.get_component::<MapId>().is_some())
        .filter_map(|(frame, position, _)| Some(json!([ids.get_by_ecs_entity(frame)?.0, triple(**position)])))
        .collect()
}

fn state(bot: &Client, heard: &mut Heard) -> Value {
    let aimed_at = match bot.hit_result() {
        HitResult::Block(hit) if !hit.miss => Some([hit.block_pos.x, hit.block_pos.y, hit.block_pos.z]),
        _ => None,
    };
    let players = bot.tab_list().into_values().filter_map(|listed| {
        Some((listed.profile.name, json!(triple(bot.entity_by_uuid(listed.uuid)?.position()))))
    });
    let slots = bot.menu().slots();
    json!({
        "position": triple(bot.position()),
        "aimed_at": aimed_at,
        "seat": heard.vehicle.map(|id| triple(bot.entity_by_minecraft_id(id).expect("a known seat").position())),
        "frames": frames(bot),
        "players": players.collect::<Value>(),
        "window": bot.get_inventory().id(),
        "slots": slots.iter().map(|stack| json!([stack.kind().to_string(), stack.count()])).collect::<Value>(),
        "packets": heard.packets,
        "lines": std::mem::take(&mut heard.lines),
    })
}

async fn play(port: &str, name: &str) {
    let address = format!("127.0.0.1:{port}");
    let (bot, events) = Client::join(Account::offline(name), address.as_str()).await.expect("an address");
    let heard = Rc::new(RefCell::new(Heard::default()));
    spawn_local(listen(bot.clone(), events, heard.clone()));
    while bot.get_component::<HasClientLoaded>().is_none() {
        bot.wait_updates(1).await;
    }
    let mut requests = BufReader::new(stdin()).lines();
    while let Some(line) = requests.next_line().await.expect("input") {
        let result = act(&bot, &serde_json::from_str(&line).expect("JSON")).await;
        bot.wait_ticks(2).await;
        println!("{}", json!([result, state(&bot, &mut heard.borrow_mut())]));
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    tracing_subscriber::fmt().with_env_filter("warn").with_ansi(false).with_writer(io::stderr).init();
    let [_, port, name] = &env::args().collect::<Vec<_>>()[..] else {
        fail("Usage: azalea-player PORT NAME")
    };
    LocalSet::new().run_until(play(port, name)).await;
}
