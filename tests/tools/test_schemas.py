"""The check of registry values finds planted mistakes, with small schemas in the style of vanilla-mcdoc."""

import pytest

from tools.version_data.schemas import Schemas

SOURCES = {
    "vanilla_mcdoc.root_resource_registry": "from vanilla_mcdoc.data.sky import DimensionType",
    "vanilla_mcdoc.registry.KnownEnvironmentAttributeId": "Known = Literal['minecraft:visual/fog']",
    "vanilla_mcdoc.data.parts": """
class Skybox(StrEnum):
    END = "end"

class Base(GeneratedModel, Generic[T]):
    height: T

type Attributes[K] = dict[K, Any | float]
""",
    "vanilla_mcdoc.data.sky": """
if TYPE_CHECKING:
    from vanilla_mcdoc.data.parts import Attributes, Base, Skybox

class DimensionType(Base[Annotated[int, Field(ge=16), Field(multiple_of=16)]]):
    __resource_dir__: ClassVar[str] = 'dimension_type'
    has_skylight: bool
    skybox: Skybox | None = None
    attributes: Attributes[Annotated[str, IdSpec(registry='environment_attribute')]] | None = None
    timelines: Annotated[str, IdSpec(registry='timeline', tags='allowed')] | list[bool] | None = None
""",
}
GOOD = {
    "height": 384,
    "has_skylight": True,
    "skybox": "end",
    "attributes": {"minecraft:visual/fog": {"double": 2.0}},
    "timelines": "#minecraft:in_overworld",
}


def faults(value):
    schemas = Schemas(SOURCES, entries={"timeline": ["day"]}, tags={"timeline": ["in_overworld"]})
    return schemas.faults("dimension_type", value)


def test_a_good_value_passes():
    assert faults(GOOD) == faults({"height": 16, "has_skylight": False, "timelines": "minecraft:day"}) == []


def test_a_missing_field():
    assert faults({"has_skylight": True}) == ["height is missing"]


@pytest.mark.parametrize(
    ("field", "value", "problem"),
    [
        ("height", 384.0, " cannot be 384.0"),
        ("height", 100, " breaks multiple_of=16"),
        ("has_skylight", 1, " cannot be 1"),
        ("skybox", "nether", " cannot be 'nether'"),
        ("natural", True, " is unknown"),
        ("attributes", {"minecraft:visual/smog": 1.0}, ".minecraft:visual/smog is unknown"),
        ("attributes", {"minecraft:visual/fog": "thick"}, ".minecraft:visual/fog cannot be 'thick'"),
        ("timelines", "minecraft:moon", " names the timeline moon, which is not sent"),
        ("timelines", "#minecraft:in_end", " names the timeline tag in_end, which is not sent"),
        ("timelines", [True, "x"], ".1 cannot be 'x'"),
    ],
)
def test_a_planted_mistake(field, value, problem):
    assert faults(GOOD | {field: value}) == [field + problem]
