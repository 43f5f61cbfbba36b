import static net.minestom.server.network.NetworkBuffer.BYTE;
import static net.minestom.server.network.NetworkBuffer.STRING;
import static net.minestom.server.network.NetworkBuffer.STRING_IO_UTF8;

import com.google.gson.JsonParser;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import net.minestom.server.codec.Transcoder;
import net.minestom.server.entity.EntityType;
import net.minestom.server.instance.block.Block;
import net.minestom.server.network.packet.server.ServerPacket;
import net.minestom.server.network.packet.server.common.PluginMessagePacket;
import net.minestom.server.network.packet.server.common.TagsPacket;
import net.minestom.server.network.packet.server.configuration.RegistryDataPacket;
import net.minestom.server.network.packet.server.login.LoginPluginRequestPacket;
import net.minestom.server.network.packet.server.play.*;
import net.minestom.server.network.packet.server.status.ResponsePacket;
import net.minestom.server.ping.Status;
import net.minestom.server.utils.validate.Check;
import net.minestom.server.world.DimensionType;

/** Reads what one connection's packet classes leave as bytes, NBT, JSON or bare numbers. */
class Contents {
    private final SentRegistries registries;
    private final Map<Integer, EntityType> entities = new HashMap<>();
    private DimensionType dimension;

    Contents(SentRegistries registries) {
        this.registries = registries;
    }

    /** Returns what the packet says, to be printed. */
    Object read(ServerPacket packet) {
        return switch (packet) {
            case ResponsePacket(String json) ->
                Status.CODEC.decode(Transcoder.JSON, JsonParser.parseString(json)).orElseThrow();
            case LoginPluginRequestPacket request -> payload(request.channel(), request.data());
            case PluginMessagePacket message -> payload(message.channel(), message.data());
            case RegistryDataPacket data -> registries.read(data);
            case TagsPacket tags -> registries.read(tags);
            case JoinGamePacket join -> {
                dimension = (DimensionType) registries.value("dimension_type", join.playerSpawnInfo().dimensionType());
                entities.put(join.entityId(), EntityType.PLAYER);
                yield join;
            }
            case ChunkDataPacket chunk -> Chunks.read(chunk, dimension.height() / 16, registries.size("worldgen/biome"));
            case BlockChangePacket change -> {
                Block block = Objects.requireNonNull(Block.fromStateId(change.blockStateId()), "no such block");
                yield block.name() + new TreeMap<>(block.properties());
            }
            case SpawnEntityPacket spawn -> {
                entities.put(spawn.entityId(), Objects.requireNonNull(spawn.type(), "no such type of entity"));
                yield spawn;
            }
            case EntityMetaDataPacket(int id, var entries) ->
                EntityFields.read(Objects.requireNonNull(entities.get(id), "no such entity"), entries);
            case MapDataPacket map -> {
                var patch = map.colorContent();
                int columns = Byte.toUnsignedInt(patch.columns()), rows = Byte.toUnsignedInt(patch.rows());
                Check.stateCondition(columns * rows != patch.data().length, "a map patch miscounts its pixels");
                yield "locked=" + map.locked() + " columns=" + columns + " rows=" + rows;
            }
            case DeclareCommandsPacket(var nodes, int root) -> command(nodes, root);
            default -> packet;
        };
    }

    private static String command(List<DeclareCommandsPacket.Node> nodes, int index) {
        var node = nodes.get(index);
        var children = Arrays.stream(node.children).mapToObj(child -> command(nodes, child)).toList();
        return node.name + (node.parser == null ? "" : ":" + node.parser + ":" + node.suggestionsType) + children;
    }

    private static String payload(String channel, byte[] data) {
        return channel + " " + Bytes.readAll(data, buffer -> switch (channel) {
            case "minecraft:brand" -> buffer.read(STRING);
            case "bungeecord:main" -> List.of(buffer.read(STRING_IO_UTF8), buffer.read(STRING_IO_UTF8));
            case "velocity:player_info" -> buffer.read(BYTE);
            default -> throw new IllegalStateException("Contents.java lacks the channel " + channel);
        });
    }
}
