import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import net.minestom.server.MinecraftServer;
import net.minestom.server.network.ConnectionState;
import net.minestom.server.network.NetworkBuffer;
import net.minestom.server.network.packet.PacketVanilla;
import net.minestom.server.network.packet.server.ServerPacket;
import net.minestom.server.registry.Registries;

/**
 * Reads recorded packets with Minestom's classes. It opens no socket.
 *
 * <p>The first file has a line of "PHASE HEX" for each packet, and an empty line between connections. The
 * second gets a line for each packet: "read" and what Minestom made of it, or "refused" and why.
 */
public class ReadPackets {
    public static void main(String[] files) throws IOException {
        MinecraftServer.init();
        var verdicts = new ArrayList<String>();
        for (String connection : Files.readString(Path.of(files[0])).split("\\R\\R")) {
            verdicts.addAll(readConnection(connection.lines().toList()));
        }
        Files.write(Path.of(files[1]), verdicts.stream().map(line -> line.replaceAll("\\R", " ")).toList());
        System.exit(0); // Minestom has threads of its own
    }

    private static List<String> readConnection(List<String> lines) {
        var registries = new SentRegistries();
        var packets = new ServerPacket[lines.size()];
        var verdicts = new String[lines.size()];
        for (int i = 0; i < packets.length; i++) {
            try {
                packets[i] = parse(lines.get(i), registries.forMinestom);
                registries.note(packets[i]);
            } catch (RuntimeException error) {
                verdicts[i] = "refused " + error;
            }
        }
        // An entry may name a registry or a tag that is sent after it, so contents wait for the whole list.
        var contents = new Contents(registries);
        for (int i = 0; i < packets.length; i++) {
            if (packets[i] == null) continue;
            try {
                verdicts[i] = "read " + packets[i].getClass().getSimpleName() + " " + contents.read(packets[i]);
            } catch (RuntimeException error) {
                verdicts[i] = "refused " + error;
            }
        }
        return List.of(verdicts);
    }

    private static ServerPacket parse(String line, Registries registries) {
        String[] parts = line.split(" ", -1);
        var phase = ConnectionState.valueOf(parts[0].toUpperCase(Locale.ROOT));
        return Bytes.readAll(HexFormat.of().parseHex(parts[1]), buffer -> {
            buffer.registries(registries);
            var packet = PacketVanilla.SERVER_PACKET_PARSER.parse(phase, buffer.read(NetworkBuffer.VAR_INT), buffer);
            return MinestomFaults.finishReading(packet, buffer);
        });
    }
}
