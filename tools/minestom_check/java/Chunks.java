import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import net.minestom.server.instance.block.Block;
import net.minestom.server.network.packet.server.play.ChunkDataPacket;
import net.minestom.server.network.packet.server.play.data.ChunkData;
import net.minestom.server.utils.validate.Check;

/** A chunk's sections and light, which its packet holds only as bytes. */
class Chunks {
    private static final int LIGHT_BYTES = 2048;

    /** Returns the blocks in it. */
    static Set<String> read(ChunkDataPacket chunk, int sections, int biomes) {
        var light = chunk.lightData();
        readLight(light.skyMask(), light.emptySkyMask(), light.skyLight(), sections);
        readLight(light.blockMask(), light.emptyBlockMask(), light.blockLight(), sections);
        return Bytes.readAll(chunk.chunkData().data(), buffer -> {
            var found = new TreeSet<String>();
            for (int i = 0; i < sections; i++) {
                readSection(buffer.read(ChunkData.Section.networkType(biomes)), biomes, found);
            }
            return found;
        });
    }

    private static void readSection(ChunkData.Section section, int biomes, Set<String> found) {
        int[] blocksAndFluids = {0, 0};
        section.blockStates().getAll((_, _, _, state) -> {
            Block block = Objects.requireNonNull(Block.fromStateId(state), "no such block");
            if (!block.air()) {
                found.add(block.name());
                blocksAndFluids[0]++;
            }
            if (block.fluid()) blocksAndFluids[1]++;
        });
        Check.stateCondition(section.blockCount() != blocksAndFluids[0], "a section miscounts its blocks");
        Check.stateCondition(section.liquidCount() != blocksAndFluids[1], "a section miscounts its fluids");
        section.biomes().getAll((_, _, _, biome) -> Objects.checkIndex(biome, biomes));
    }

    private static void readLight(BitSet lit, BitSet dark, List<byte[]> arrays, int sections) {
        int withEdges = sections + 2;
        Check.stateCondition(Math.max(lit.length(), dark.length()) > withEdges, "light lies outside the world");
        Check.stateCondition(lit.intersects(dark), "a section is both lit and dark");
        Check.stateCondition(lit.cardinality() != arrays.size(), "a light mask miscounts its arrays");
        for (byte[] array : arrays) {
            Check.stateCondition(array.length != LIGHT_BYTES, "a light array has " + array.length + " bytes");
        }
    }
}
