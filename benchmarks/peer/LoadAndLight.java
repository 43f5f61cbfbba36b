import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import net.minestom.server.MinecraftServer;
import net.minestom.server.instance.Chunk;
import net.minestom.server.instance.LightingChunk;
import net.minestom.server.instance.anvil.AnvilLoader;
import net.minestom.server.world.DimensionType;

/** Has Minestom load and light a world, given its folder and its chunks along x and z. Opens no port. */
public class LoadAndLight {
    public static void main(String[] arguments) {
        MinecraftServer.init();
        var loader = new AnvilLoader(Path.of(arguments[0]), DimensionType.OVERWORLD.key());
        var world = MinecraftServer.getInstanceManager().createInstanceContainer(loader);
        world.setChunkSupplier(LightingChunk::new);
        var loading = new ArrayList<CompletableFuture<Chunk>>();
        for (int z = 0; z < Integer.parseInt(arguments[2]); z++) {
            for (int x = 0; x < Integer.parseInt(arguments[1]); x++) {
                loading.add(world.loadChunk(x, z));
            }
        }
        var chunks = loading.stream().map(CompletableFuture::join).toList();
        LightingChunk.relight(world, chunks);
        long cpu = ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
        System.out.println(cpu + " " + lampLit(chunks));
        System.exit(0);
    }

    /** The cells that block light reaches. They are counted after the clock is read. */
    static long lampLit(List<Chunk> chunks) {
        long count = 0;
        for (var chunk : chunks) {
            for (var section : chunk.getSections()) {
                for (byte pair : section.blockLight().array()) {
                    count += ((pair & 0x0F) == 0 ? 0 : 1) + ((pair & 0xF0) == 0 ? 0 : 1);
                }
            }
        }
        return count;
    }
}
