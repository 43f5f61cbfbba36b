import java.util.function.Function;
import net.minestom.server.network.NetworkBuffer;
import net.minestom.server.utils.validate.Check;

class Bytes {
    /** Fails unless the reader ends on the last byte. */
    static <T> T readAll(byte[] bytes, Function<NetworkBuffer, T> reader) {
        var buffer = NetworkBuffer.wrap(bytes, 0, bytes.length);
        T value = reader.apply(buffer);
        Check.stateCondition(buffer.readableBytes() != 0, buffer.readableBytes() + " bytes are left over");
        return value;
    }
}
