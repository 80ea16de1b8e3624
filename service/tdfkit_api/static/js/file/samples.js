// The samples are ASCII, which is the same bytes in every dialect's encoding.
const sample = (title, name, dialect, text) => ({
  title,
  dialect,
  file: new File([text.replaceAll("\n", "\r\n")], name),
});

export const SAMPLES = [
  sample(
    "TA unit",
    "ARMOTTER.FBI",
    "ta",
    `// A light scout that swims.
[UNITINFO]
\t{
\tUnitName=ARMOTTER;
\tName=Otter;
\tDescription=Amphibious scout tank;
\tSide=ARM;
\tCategory=ARM TANK LEVEL1 NOTAIR;

\t// Cost
\tBuildCostMetal=230; // was 200
\tBuildCostEnergy=1450;
\tBuildTime=2900;

\t// Movement
\tMaxVelocity=1.9;
\tBrakeRate=.04;
\tTurnRate=520;

\t// Combat
\tMaxDamage=840;
\tWeapon1=OTTER_GUN;
\t}
`,
  ),
  sample(
    "Kingdoms unit",
    "arawarden.fbi",
    "kingdoms",
    `[UNITINFO]
{
\tunitname = ARAWARDEN;
\tname = Marsh Warden;
\tside = ARA;
\tbuildcost = 410;
\tmaxdamage = 1250;
}

// In Kingdoms, a unit's weapons stand in its own file.
[WEAPON1]
{
\tname = Reed bow;
\trange = 480;
\treloadtime = 2.5;
\t[DAMAGE]
\t{
\t\tdefault = 190;
\t}
}
`,
  ),
  sample(
    "Spring weapon",
    "heron.tdf",
    "spring",
    `[HERON_LANCE]
{
\tname=Heron lance;
\tweaponType=BeamLaser;
\trange=620;
\treloadTime=1.4;
\trgbColor=0.2 0.9 0.7;
\t[DAMAGE]
\t{
\t\tdefault=140;
\t\tships=210; // its purpose
\t}
}
`,
  ),
  sample(
    "Trainz asset",
    "config.txt",
    "trainz",
    `kuid            <kuid2:990001:100:2>
username        "Otter Creek halt"
kind            "scenery"
trainz-build    4.6
mesh-table
{
  default
  {
    mesh        "halt.im"
    auto-create 1
  }
}
kuid-table
{
  lamp          <kuid:990001:101>
}
`,
  ),
];
