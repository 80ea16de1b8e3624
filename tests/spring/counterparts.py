"""How the figures of a running engine follow from the catalog's values.

Each table maps a name of the engine's Lua API to one of our keys, or to a function of all our values.
"""

import math

from tdfkit.game.spring.fbi_keys import single

TA_ANGLE = math.pi / 32768


def same(text):
    return {name: name.lower() for name in text.split()}


def renamed(text):
    return dict(pair.split("=") for pair in text.split())


def scaled(key, factor):
    return lambda value: value(key) * factor


def spread(key):
    return lambda value: math.sin(value(key) * math.pi / 0xAFFF)


def negated(key):
    return lambda value: not value(key)


def categories(key):
    return lambda value: {word.lower(): True for word in value(key)} or None


UNIT = {
    **same(
        """activateWhenBuilt airStrafe bankingAllowed buildDistance buildRange3D buildTime canAssist canAttack
        canBeAssisted canCapture canCloak canDropFlare canFight canFly canGuard canLoopbackAttack canManualFire
        canMove canPatrol canReclaim canRepair canRepeat canRestore canResurrect canSelfRepair canSubmerge
        cantBeTransported capturable captureSpeed cloakCost cloakCostMoving cobID collide crashDrag decloakOnFire
        decloakSpherical energyCost energyMake energyStorage energyUpkeep extractsMetal factoryHeadingTakeoff
        fallSpeed fireState flankingBonusMobilityAdd flareDelay flareEfficiency flareSalvoSize frontToSpeed
        fullHealthFactory health hideDamage holdSteady hoverAttack humanName idleTime isFeature isFirePlatform
        kamikazeUseLOS leaveTracks levelGround loadingRadius makesMetal mass maxAileron maxBank maxDec
        maxElevator maxPitch maxRepairSpeed maxRudder maxThisUnit maxWaterDepth metalCost metalMake metalStorage
        metalUpkeep minCollisionSpeed minWaterDepth moveState myGravity onOffable power rSpeed reclaimSpeed
        reclaimable releaseHeld repairSpeed repairable resurrectSpeed seismicSignature showNanoFrame showNanoSpray
        showPlayerName slideTolerance sonarStealth speed speedToFront stealth stopToAttack strafeToAttack
        terraformSpeed tidalGenerator trackOffset trackStrength trackStretch trackWidth transportByEnemy
        transportCapacity transportMass transportSize transportUnloadMethod turnInPlace turnInPlaceSpeedLimit
        turnRadius turnRate unitFallSpeed upright useBuildingGroundDecal useSmoothMesh verticalSpeed waterline
        windGenerator wingAngle wingDrag"""
    ),
    **renamed(
        """airLosRadius=airsightdistance armoredMultiple=damagemodifier buildSpeed=workertime buildpicname=buildpic
        buildingDecalDecaySpeed=buildinggrounddecaldecayspeed buildingDecalSizeX=buildinggrounddecalsizex
        buildingDecalSizeY=buildinggrounddecalsizey canKamikaze=kamikaze canSelfD=canselfdestruct
        decloakDistance=mincloakdistance dlHoverFactor=airhoverfactor flareReloadTime=flarereload
        floatOnWater=floater highTrajectoryType=hightrajectory isBuilder=builder jammerRadius=radardistancejam
        losHeight=losemitheight losRadius=sightdistance radarRadius=radardistance seismicRadius=seismicdistance
        selfDCountdown=selfdestructcountdown sonarJamRadius=sonardistancejam sonarRadius=sonardistance
        startCloaked=initcloaked targfac=istargetingupgrade tooltip=description wantedHeight=cruisealt"""
    ),
    "autoHeal": scaled("autoheal", 0.5),
    "idleAutoHeal": scaled("idleautoheal", 0.5),
    "canFireControl": negated("noautofire"),
    "flareSalvoDelay": scaled("flaresalvodelay", 30),
    "flareTime": scaled("flaretime", 30),
    "kamikazeDist": lambda value: value("kamikazedistance") + 25,
    "maxHeightDif": lambda value: 40 * math.tan(math.radians(value("maxslope"))),
    "modCategories": categories("category"),
    "noChaseCategories": categories("nochasecategory"),
    "xsize": scaled("footprintx", 2),
    "zsize": scaled("footprintz", 2),
}

WEAPON = {
    **same(
        """avoidFeature avoidFriendly avoidNeutral beamTTL beamburst beamtime bouncerebound canAttackGround cegTag
        collisionSize cylinderTargeting dynDamageExp dynDamageInverted dynDamageMin dynDamageRange
        explosionSpeed exteriorShield gravityAffected groundbounce heightBoostFactor heightMod
        highTrajectory impactOnly intensity interceptSolo interceptedByShieldType interceptor largeBeamLaser
        leadBonus leadLimit minIntensity myGravity noExplode noSelfDamage numbounce paralyzer predictBoost
        projectiles proximityPriority range shieldAlpha shieldEnergyUse shieldForce shieldInterceptType
        shieldMaxSpeed shieldPower shieldPowerRegen shieldPowerRegenEnergy shieldRadius shieldRepulser size
        sizeGrowth smartShield soundTrigger stockpile sweepFire targetBorder targetMoveError targetable tracks
        trajectoryHeight turret visibleShield visibleShieldHitFrames visibleShieldRepulse waterWeapon waterbounce
        duration"""
    ),
    **renamed(
        """coverageRange=coverage description=name energyCost=energypershot groundslip=bounceslip
        laserHardStop=hardstop manualFire=commandfire metalCost=metalpershot reload=reloadtime salvoDelay=burstrate
        salvoSize=burst selfExplode=burnblow type=weapontype uptime=weapontimer"""
    ),
    "accuracy": spread("accuracy"),
    "movingAccuracy": spread("movingaccuracy"),
    "sprayAngle": spread("sprayangle"),
    "craterAreaOfEffect": scaled("craterareaofeffect", 0.5),
    "damageAreaOfEffect": scaled("areaofeffect", 0.5),
    "dance": scaled("dance", 1 / 30),
    "edgeEffectiveness": lambda value: min(value("edgeeffectiveness"), 0.999),  # Recoil allows 1
    "fireStarter": scaled("firestarter", 0.01),
    "flightTime": lambda value: int(single(single(value("flighttime")) * 30)),
    "maxAngle": scaled("tolerance", TA_ANGLE),
    "noEnemyCollide": negated("collideenemy"),
    "noFeatureCollide": negated("collidefeature"),
    "noFireBaseCollide": negated("collidefirebase"),
    "noFriendlyCollide": negated("collidefriendly"),
    "noGroundCollide": negated("collideground"),
    "noNeutralCollide": negated("collideneutral"),
    "noNonTargetCollide": negated("collidenontarget"),
    "projectilespeed": lambda value: max(value("weaponvelocity") / 30, 0.01),
    "shieldRechargeDelay": lambda value: int(value("rechargedelay") * 30),
    "startvelocity": lambda value: max(value("startvelocity") / 30, 0.01),
    "stockpileTime": scaled("stockpiletime", 30),
    "turnRate": scaled("turnrate", TA_ANGLE / 30),
    "weaponAcceleration": scaled("weaponacceleration", 1 / 900),
    "wobble": scaled("wobble", TA_ANGLE / 30),
    **{
        f"visuals.{name}": name.lower()
        for name in """alphaDecay alwaysVisible beamDecay coreThickness laserFlareSize noGap pulseSpeed scrollSpeed
        separation sizeDecay smokeTrail stages thickness tileLength""".split()  # noqa: SIM905
    },
}

FEATURE = {
    **same(
        "blocking energy floating geoThermal mass metal reclaimTime reclaimable resurrectable smokeTime upright"
    ),
    **renamed(
        "autoreclaim=autoreclaimable burnable=flammable maxHealth=damage modelname=object tooltip=description"
    ),
    "destructable": negated("indestructible"),
    "xsize": scaled("footprintx", 2),
    "zsize": scaled("footprintz", 2),
}

MOVECLASS = {
    **same("crushStrength heatMapping heatProduced"),
    "xsize": lambda value: value("footprintx") * 2 - 1,
    "zsize": lambda value: value("footprintz") * 2 - 1,
}

# The engine works these out if they are absent, and the catalog then states nothing.
ONLY_IF_SET = frozenset(
    """canassist cantbetransported collisionsize cylindertargeting explosionspeed firestate intensity mass
    maxrepairspeed movestate power seismicsignature size soundtrigger targetborder turninplacespeedlimit
    turnradius upright waterline""".split()  # noqa: SIM905
)

BY_KIND = {"unit": UNIT, "weapon": WEAPON, "feature": FEATURE}
