import net.minestom.server.network.NetworkBuffer;
import net.minestom.server.network.packet.server.ServerPacket;
import net.minestom.server.network.packet.server.play.MapDataPacket;

/** Finishes the packets that Minestom's own reader gets wrong. `readings.py` lists them, with the proof. */
class MinestomFaults {
    static ServerPacket finishReading(ServerPacket packet, NetworkBuffer buffer) {
        long last = buffer.readIndex() - 1;
        if (packet instanceof MapDataPacket map
                && map.colorContent() == null
                && buffer.readAt(last, NetworkBuffer.BYTE) == (byte) 128) {
            buffer.readIndex(last);
            var patch = buffer.read(MapDataPacket.ColorContent.SERIALIZER);
            return new MapDataPacket(map.mapId(), map.scale(), map.locked(), map.trackingPosition(), map.icons(), patch);
        }
        return packet;
    }
}
