import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import net.kyori.adventure.key.Key;
import net.minestom.server.MinecraftServer;
import net.minestom.server.codec.Codec;
import net.minestom.server.codec.Transcoder;
import net.minestom.server.network.packet.server.ServerPacket;
import net.minestom.server.network.packet.server.common.TagsPacket;
import net.minestom.server.network.packet.server.configuration.RegistryDataPacket;
import net.minestom.server.registry.DynamicRegistry;
import net.minestom.server.registry.Registries;
import net.minestom.server.registry.Registry;
import net.minestom.server.registry.RegistryTranscoder;
import net.minestom.server.registry.TagKey;
import net.minestom.server.utils.validate.Check;

/** The registries that one connection was sent. An entry may refer only to the names and tags among them. */
class SentRegistries {
    private static final Map<Key, Registry<?>> VANILLA = new HashMap<>();

    static {
        for (Method getter : Registries.class.getMethods()) {
            if (Registry.class.isAssignableFrom(getter.getReturnType())) {
                var registry = (Registry<?>) call(getter, MinecraftServer.process());
                VANILLA.put(registry.key(), registry);
            }
        }
    }

    private final Map<Key, List<RegistryDataPacket.Entry>> entries = new HashMap<>();
    private final Map<Key, List<TagsPacket.Tag>> tags = new HashMap<>();
    private final Map<Key, Registry<?>> namesSent = new HashMap<>();
    final Registries forMinestom = (Registries) Proxy.newProxyInstance(
            Registries.class.getClassLoader(), new Class<?>[] {Registries.class}, (_, getter, _) -> {
                var vanilla = (Registry<?>) call(getter, MinecraftServer.process());
                return codec(vanilla) == null ? vanilla : namesSent.computeIfAbsent(vanilla.key(), this::names);
            });

    void note(ServerPacket packet) {
        if (packet instanceof RegistryDataPacket data) {
            entries.put(Key.key(data.registryId()), data.entries());
        } else if (packet instanceof TagsPacket(var registries)) {
            registries.forEach(each -> tags.put(Key.key(each.registry()), each.tags()));
        }
    }

    String read(RegistryDataPacket packet) {
        var faults = new ArrayList<String>();
        for (var entry : packet.entries()) {
            try {
                value(Key.key(packet.registryId()), entry);
            } catch (RuntimeException error) {
                faults.add(entry.id() + ": " + error.getMessage());
            }
        }
        Check.stateCondition(!faults.isEmpty(), packet.registryId() + " " + faults);
        long values = packet.entries().stream().filter(entry -> entry.data() != null).count();
        return packet.registryId() + " entries=" + packet.entries().size() + " values=" + values;
    }

    String read(TagsPacket packet) {
        for (var registry : packet.registries()) {
            int size = size(registry.registry());
            for (var tag : registry.tags()) {
                Key.key(tag.identifier());
                for (int id : tag.entries()) Objects.checkIndex(id, size);
            }
        }
        return packet.registries().stream().map(TagsPacket.Registry::registry).toList().toString();
    }

    int size(String registry) {
        Key key = Key.key(registry);
        if (entries.containsKey(key)) return entries.get(key).size();
        return vanilla(key) instanceof DynamicRegistry ? 0 : vanilla(key).size();
    }

    Object value(String registry, int id) {
        Key key = Key.key(registry);
        return value(key, entries.getOrDefault(key, List.of()).get(id));
    }

    private Object value(Key registry, RegistryDataPacket.Entry entry) {
        if (entry.data() == null) {
            return Objects.requireNonNull(vanilla(registry).get(Key.key(entry.id())), "the core pack lacks it");
        }
        var coder = new RegistryTranscoder<>(Transcoder.NBT, forMinestom);
        return codec(vanilla(registry)).decode(coder, entry.data()).orElseThrow();
    }

    /** A codec looks up only keys and tags, so each entry's name stands in for its value. */
    private Registry<?> names(Key key) {
        DynamicRegistry<Object> names = DynamicRegistry.create(key);
        entries.getOrDefault(key, List.of()).forEach(entry -> names.register(entry.id(), entry.id()));
        tags.getOrDefault(key, List.of()).forEach(tag -> names.getOrCreateTag(TagKey.ofHash("#" + tag.identifier())));
        return names;
    }

    private static Registry<?> vanilla(Key key) {
        return Objects.requireNonNull(VANILLA.get(key), "Minestom has no registry " + key);
    }

    /** Null unless the registry is one that servers send. Minestom's getter is in a hidden class. */
    private static Codec<?> codec(Registry<?> registry) {
        if (!(registry instanceof DynamicRegistry)) return null;
        try {
            Method getter = registry.getClass().getMethod("codec");
            getter.setAccessible(true);
            return (Codec<?>) call(getter, registry);
        } catch (NoSuchMethodException error) {
            throw new AssertionError(error);
        }
    }

    private static Object call(Method getter, Object owner) {
        try {
            return getter.invoke(owner);
        } catch (ReflectiveOperationException error) {
            throw new AssertionError(error);
        }
    }
}
