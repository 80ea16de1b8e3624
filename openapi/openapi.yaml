# Written by `python -m tdfkit_api.openapi`. Do not edit.
info:
  description: 'Converts, compares, checks and builds the data files of Total Annihilation, TA: Kingdoms, Spring
    and Trainz. Options go in the query string. One file is the raw body or the multipart part `file`. The service
    keeps nothing, opens no URL and reads no path that a request names.'
  title: tdfkit
  version: 0.1.0
servers:
- url: /
paths:
  /v1/convert:
    post:
      operationId: convert
      tags:
      - operations
      summary: Convert between TDF, ACS, JSON and YAML
      description: One document gives one document. An archive gives a zip of its files, the data converted, with
        the diagnostics in `tdfkit-diagnostics.json`; a file that is refused is left out of it.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: to
        description: The format to write.
        schema:
          type: string
          enum:
          - tdf
          - acs
          - json
          - yaml
          example: yaml
        required: true
      - in: query
        name: from
        description: The format of a lone document. By default its name tells, then its media type, or else it is
          `tdf`.
        schema:
          type: string
          enum:
          - tdf
          - acs
          - json
          - yaml
        required: false
      - in: query
        name: plain
        description: 'Only what the engine reads: no comments, no spacing, names in lower case.'
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: lenient
        description: Also convert a file that its engine could not parse.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: data_only
        description: Of an archive, leave out the files that are not converted, such as art.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: name
        description: The name of `file`, for a raw body, such as `ARMOTTER.FBI`. It is never opened.
        schema:
          type: string
        required: false
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: encoding
        description: Of the game's text. By default `windows-1252`, or `utf-8` for Trainz.
        schema:
          type: string
        required: false
      - in: query
        name: envelope
        description: Answer with JSON that holds the result and all diagnostics.
        schema:
          type: boolean
          default: false
        required: false
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              additionalProperties: false
              properties:
                file:
                  type: string
                  format: binary
                  description: A document, or an HPI, zip, 7z or tar archive.
            example:
              file: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=230;\n\
                \tMaxDamage=840;\n}\n"
            x-samples:
              file: ARMOTTER.FBI
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=230;\n\
              \tMaxDamage=840;\n}\n"
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            text/plain:
              schema:
                type: string
              example: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=230;\n\
                \tMaxDamage=840;\n}\n"
            application/yaml:
              schema:
                description: Lossless or plain YAML.
              example: |
                # Light scout
                UNITINFO:
                  UnitName: ARMOTTER
                  Name: Otter
                  Side: ARM
                  BuildCostMetal: 230
                  MaxDamage: 840
                $layout: {v: 1, dialect: ta, encoding: windows-1252, newline: lf}
            application/json:
              schema:
                $ref: '#/components/schemas/Converted'
              example:
                format: tdfkit
                version: 1
                dialect: ta
                encoding: windows-1252
                style:
                  newline: lf
                nodes:
                - type: comment
                  text: ' Light scout'
                - type: section
                  name: UNITINFO
                  nodes:
                  - type: field
                    name: UnitName
                    value: ARMOTTER
                  - type: field
                    name: Name
                    value: Otter
                  - type: field
                    name: Side
                    value: ARM
                  - type: field
                    name: BuildCostMetal
                    value: '230'
                  - type: field
                    name: MaxDamage
                    value: '840'
            application/zip:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/diff:
    post:
      operationId: diff
      tags:
      - operations
      summary: Say what changed between two versions
      description: Compares units, weapons and the rest as the game sees them. Each side is a document or an archive.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: encoding
        description: Of the game's text. By default `windows-1252`, or `utf-8` for Trainz.
        schema:
          type: string
        required: false
      - in: query
        name: base
        description: One of `/v1/bases`, in place of the part `base`.
        schema:
          type: string
        required: false
      - in: query
        name: root
        description: The folder of the mod to read, where an upload holds several.
        schema:
          type: string
        required: false
      - in: query
        name: lua
        description: Run a Spring game's Lua, if this server allows that.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: mod_option
        description: A Spring mod option, as `NAME=VALUE`.
        schema:
          type: array
          items:
            type: string
            pattern: '[^=]+='
        required: false
        explode: true
        style: form
      - in: query
        name: format
        description: The form of the report.
        schema:
          type: string
          default: json
          enum:
          - text
          - markdown
          - notes
          - json
          - html
        required: false
      - in: query
        name: findings
        description: Also report the lint findings that the change introduces.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: addon
        description: Take `new` for an add-on that is installed in `old`. By default their sizes tell.
        schema:
          type: boolean
        required: false
      - in: query
        name: kind
        description: Show only changes of these kinds.
        schema:
          type: array
          items:
            type: string
            enum:
            - unit
            - weapon
            - feature
            - menu
            - map
            - asset
            - moveclass
            - armor
            - sound
            - side
            - buildlist
            - menuentry
            - file
            description: Show only changes of these kinds.
        required: false
        explode: true
        style: form
      - in: query
        name: unit
        description: Show only what reaches these units. Takes `*` and `?`, as in `ARM*`.
        schema:
          type: array
          items:
            type: string
            description: Show only what reaches these units. Takes `*` and `?`, as in `ARM*`.
        required: false
        explode: true
        style: form
      - in: query
        name: key
        description: Show only these keys. Takes `*` and `?`, as in `BuildCost*`.
        schema:
          type: array
          items:
            type: string
            description: Show only these keys. Takes `*` and `?`, as in `BuildCost*`.
        required: false
        explode: true
        style: form
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - old
              - new
              additionalProperties: false
              properties:
                old:
                  type: string
                  format: binary
                  description: 'The earlier version: a document or an archive.'
                new:
                  type: string
                  format: binary
                  description: The later version.
                base:
                  type: string
                  format: binary
                  description: The game that the mod overlays; for a merge, the version that both come from.
            example:
              old: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=230;\n\
                \tMaxDamage=840;\n}\n"
              new: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=200;\n\
                \tMaxDamage=840;\n}\n"
            x-samples:
              old: ARMOTTER.FBI
              new: ARMOTTER-cheaper.FBI
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Diff'
              example:
                version: 1
                old: ARMOTTER.FBI
                new: ARMOTTER-cheaper.FBI
                dialect: ta
                dialect_assumed: true
                addon: false
                as_written: false
                summary:
                - 1 unit changed.
                counts:
                  unit:
                    changed: 1
                    added: 0
                    removed: 0
                changes:
                - kind: unit
                  id: ARMOTTER
                  status: changed
                  effect: gameplay
                  title: Otter
                  file: ARMOTTER-cheaper.FBI
                  line: 2
                  old_file: ARMOTTER.FBI
                  fields:
                  - path:
                    - BuildCostMetal
                    old: '230'
                    new: '200'
                    effect: gameplay
                    file: ARMOTTER-cheaper.FBI
                    line: 7
                    label: metal cost
                    group: cost
                    type: int
                    percent: -13.0
                  affects: []
                formatting_only: []
                unreadable: []
                not_analysed: []
                moved: []
                diagnostics: []
                fixed: 0
                hidden: 0
                units:
                  ARMOTTER:
                    title: Otter
                    side: ARM
            text/plain:
              schema:
                type: string
              example: |
                ARMOTTER.FBI -> ARMOTTER-cheaper.FBI (dialect ta, assumed)
                1 unit changed.

                Units
                  Otter (ARMOTTER): metal cost 230 -> 200 (-13%)  [BuildCostMetal, ARMOTTER-cheaper.FBI:7]
            text/markdown:
              schema:
                type: string
              example: |
                ## Mod changes

                - 1 unit changed.

                `ARMOTTER.FBI` -> `ARMOTTER-cheaper.FBI`, dialect ta, assumed

                ### Units

                - **Otter (ARMOTTER)**: metal cost 230 -> 200 (-13%) <sub>`BuildCostMetal, ARMOTTER-cheaper.FBI:7`</sub>
            text/html:
              schema:
                type: string
              example: |-
                <!doctype html>
                <html lang="en">...</html>
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/lint:
    post:
      operationId: lint
      tags:
      - operations
      summary: Find what the engine would punish
      description: The findings are the result, so the status is 200 even when there are errors among them.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: name
        description: The name of `file`, for a raw body, such as `ARMOTTER.FBI`. It is never opened.
        schema:
          type: string
        required: false
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: encoding
        description: Of the game's text. By default `windows-1252`, or `utf-8` for Trainz.
        schema:
          type: string
        required: false
      - in: query
        name: base
        description: One of `/v1/bases`, in place of the part `base`.
        schema:
          type: string
        required: false
      - in: query
        name: root
        description: The folder of the mod to read, where an upload holds several.
        schema:
          type: string
        required: false
      - in: query
        name: lua
        description: Run a Spring game's Lua, if this server allows that.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: mod_option
        description: A Spring mod option, as `NAME=VALUE`.
        schema:
          type: array
          items:
            type: string
            pattern: '[^=]+='
        required: false
        explode: true
        style: form
      - in: query
        name: format
        description: 'The form of the report. With `fix`: `json`, or the kind of archive to give the mod back as.'
        schema:
          type: string
          default: json
          enum:
          - text
          - json
          - github
          - sarif
          - hpi
          - ufo
          - ccx
          - gp3
          - kmp
          - sdz
          - zip
        required: false
      - in: query
        name: select
        description: Run only these rules.
        schema:
          type: array
          items:
            type: string
            description: Run only these rules.
        required: false
        explode: true
        style: form
      - in: query
        name: ignore
        description: Leave these rules out.
        schema:
          type: array
          items:
            type: string
            description: Leave these rules out.
        required: false
        explode: true
        style: form
      - in: query
        name: exclude
        description: Leave out the findings in the paths that match this pattern.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: level
        description: Report this level and those above.
        schema:
          type: string
          enum:
          - error
          - warning
          - note
        required: false
      - in: query
        name: fix
        description: Mend what is certain, and give the changed files and the diff in place of the report.
        schema:
          type: boolean
          default: false
        required: false
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              additionalProperties: false
              properties:
                file:
                  type: string
                  format: binary
                  description: A document, or an HPI, zip, 7z or tar archive.
                base:
                  type: string
                  format: binary
                  description: The game that the mod overlays; for a merge, the version that both come from.
            example:
              file: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=230;\n\
                \tMaxDamage=840;\n}\n"
            x-samples:
              file: ARMOTTER.FBI
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=230;\n\
              \tMaxDamage=840;\n}\n"
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Linted'
              example:
                version: 1
                dialect: ta
                files: 1
                counts:
                  error: 0
                  warning: 1
                  note: 0
                diagnostics:
                - code: copyright-gate
                  severity: warning
                  message: 'ARMOTTER: the game may drop it, as its Copyright is not ''Copyright 1997 Humongous Entertainment.
                    All rights reserved.'''
                  file: ARMOTTER.FBI
                  line: 2
                  column: 1
                  source_line: '[UNITINFO]'
                  hint: Write that sentence, with any year.
                findings:
                - - 0
                fixable: 0
            text/plain:
              schema:
                type: string
              example: |
                ARMOTTER.FBI:2:1: warning: ARMOTTER: the game may drop it, as its Copyright is not 'Copyright 1997 Humongous Entertainment. All rights reserved.' [copyright-gate]
                  | [UNITINFO]
                  | ^
                  hint: Write that sentence, with any year.
                1 warning in 1 file, read as ta.
            application/sarif+json:
              schema:
                $ref: '#/components/schemas/Sarif'
              example:
                version: 2.1.0
                runs:
                - tool:
                    driver:
                      name: tdfkit
                  results: []
            application/zip:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
            application/octet-stream:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/catalog:
    post:
      operationId: catalog
      tags:
      - operations
      summary: List a mod's units, weapons, features, menus and maps
      description: Values are typed as the engine reads them. A bad file adds a diagnostic, and the rest is listed.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: name
        description: The name of `file`, for a raw body, such as `ARMOTTER.FBI`. It is never opened.
        schema:
          type: string
        required: false
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: encoding
        description: Of the game's text. By default `windows-1252`, or `utf-8` for Trainz.
        schema:
          type: string
        required: false
      - in: query
        name: base
        description: One of `/v1/bases`, in place of the part `base`.
        schema:
          type: string
        required: false
      - in: query
        name: root
        description: The folder of the mod to read, where an upload holds several.
        schema:
          type: string
        required: false
      - in: query
        name: lua
        description: Run a Spring game's Lua, if this server allows that.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: mod_option
        description: A Spring mod option, as `NAME=VALUE`.
        schema:
          type: array
          items:
            type: string
            pattern: '[^=]+='
        required: false
        explode: true
        style: form
      - in: query
        name: kind
        description: List only these kinds.
        schema:
          type: array
          items:
            type: string
            enum:
            - unit
            - weapon
            - feature
            - menu
            - map
            - asset
            description: List only these kinds.
        required: false
        explode: true
        style: form
      - in: query
        name: id
        description: List only what has one of these IDs or display names. Takes `*` and `?`.
        schema:
          type: array
          items:
            type: string
            description: List only what has one of these IDs or display names. Takes `*` and `?`.
        required: false
        explode: true
        style: form
      - in: query
        name: pictures
        description: Give each unit and map its `picture`, as a `data:` URL.
        schema:
          type: boolean
          default: false
        required: false
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              additionalProperties: false
              properties:
                file:
                  type: string
                  format: binary
                  description: A document, or an HPI, zip, 7z or tar archive.
                base:
                  type: string
                  format: binary
                  description: The game that the mod overlays; for a merge, the version that both come from.
            example:
              file: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=230;\n\
                \tMaxDamage=840;\n}\n"
            x-samples:
              file: ARMOTTER.FBI
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=230;\n\
              \tMaxDamage=840;\n}\n"
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Catalog'
              example:
                version: 1
                dialect: ta
                units:
                - id: ARMOTTER
                  name: Otter
                  file: ARMOTTER.FBI
                  line: 2
                  from_base: false
                  values:
                    acceleration: 0
                    activatewhenbuilt: false
                    ai_weight: ''
                    amphibious: false
                    attackrunlength: 0
                    bankscale: 1
                    bmcode: 0
                    brakerate: 0
                    buildangle: 0
                    buildcostenergy: 0
                    buildcostmetal: 230
                    builddistance: 0
                    builder: false
                    buildtime: 0
                    canattack: false
                    cancapture: false
                    candgun: false
                    canfly: false
                    canguard: false
                    canhover: false
                    canload: false
                    canmove: false
                    canpatrol: false
                    canreclamate: false
                    canresurrect: false
                    canstop: false
                    cantbetransported: false
                    category: []
                    cloakcost: 0
                    cloakcostmoving: 0
                    commander: false
                    corpse: ''
                    cruisealt: 0
                    damagemodifier: 1
                    defaultmissiontype: ''
                    description: ''
                    downloadable: false
                    energymake: 0
                    energystorage: 0
                    energyuse: 0
                    explodeas: ''
                    extractsmetal: 0
                    firestandorders: false
                    floater: false
                    footprintx: 0
                    footprintz: 0
                    healtime: 0
                    hoverattack: false
                    immunetoparalyzer: false
                    init_cloaked: false
                    isairbase: false
                    isfeature: false
                    istargetingupgrade: false
                    kamikaze: false
                    kamikazedistance: 0
                    makesmetal: 0
                    maneuverleashlength: 0
                    maxdamage: 840
                    maxslope: 255
                    maxvelocity: 0
                    maxwaterdepth: 10000
                    maxwaterslope: 255
                    metalmake: 0
                    metalstorage: 0
                    mincloakdistance: 0
                    minwaterdepth: -10000
                    mobilestandorders: false
                    movementclass: ''
                    moverate1: 0
                    moverate2: 0
                    name: Otter
                    nochasecategory: none
                    norestrict: false
                    onoffable: false
                    pitchscale: 0
                    radardistance: 0
                    radardistancejam: 0
                    selfdestructas: ''
                    selfdestructcountdown: 5
                    shootme: false
                    side: ARM
                    sightdistance: 0
                    sonardistance: 0
                    sonardistancejam: 0
                    standingfireorder: 2
                    standingmoveorder: 2
                    stealth: false
                    tidalgenerator: 0
                    transportcapacity: 0
                    transportsize: 0
                    turnrate: 0
                    unitname: ARMOTTER
                    upright: false
                    version: 0
                    wacky: false
                    waterline: 0
                    weapon1: ''
                    weapon2: ''
                    weapon3: ''
                    windgenerator: 0
                    workertime: 0
                    wpri_badtargetcategory: none
                    wsec_badtargetcategory: none
                    wspe_badtargetcategory: none
                    yardmap: ''
                  raw:
                    unitname: ARMOTTER
                    name: Otter
                    side: ARM
                    buildcostmetal: '230'
                    maxdamage: '840'
                  custom: {}
                  references: {}
                  outside: []
                  derived: {}
                  description: ''
                  side: ARM
                  armor_class: null
                  weapons: []
                  wrecks: []
                  builders: []
                  builds: []
                  build_seconds: {}
                  files:
                  - path: ARMOTTER.FBI
                    role: unit
                    size: 111
                    sha256: d27af00a2f8648d28b83d7179e89c09ef95e7defaef13e99af31e2a09b0eefc1
                  picture: null
                weapons: []
                features: []
                menus: []
                sides:
                - id: ARM
                  start_unit: null
                  file: null
                  line: null
                maps: []
                assets: []
                over_base: null
                fields:
                  unit:
                    acceleration:
                      label: acceleration
                      unit: px/tick²
                      group: movement
                    activatewhenbuilt:
                      label: starts switched on
                      unit: ''
                      group: economy
                    ai_weight:
                      label: AI weight
                      unit: ''
                      group: ai
                    amphibious:
                      label: amphibious
                      unit: ''
                      group: movement
                    attackrunlength:
                      label: attack run length
                      unit: px
                      group: combat
                    bankscale:
                      label: banking
                      unit: ''
                      group: movement
                    bmcode:
                      label: mobile
                      unit: ''
                      group: movement
                    brakerate:
                      label: braking
                      unit: px/tick²
                      group: movement
                    buildangle:
                      label: random turn when built
                      unit: ''
                      group: placement
                    buildcostenergy:
                      label: energy cost
                      unit: ''
                      group: cost
                    buildcostmetal:
                      label: metal cost
                      unit: ''
                      group: cost
                    builddistance:
                      label: build range
                      unit: px
                      group: construction
                    builder:
                      label: builder
                      unit: ''
                      group: construction
                    buildtime:
                      label: build time
                      unit: ''
                      group: cost
                    canattack:
                      label: can attack
                      unit: ''
                      group: orders
                    cancapture:
                      label: can capture
                      unit: ''
                      group: construction
                    candgun:
                      label: can fire manually
                      unit: ''
                      group: orders
                    canfly:
                      label: can fly
                      unit: ''
                      group: movement
                    canguard:
                      label: can guard
                      unit: ''
                      group: orders
                    canhover:
                      label: hovers
                      unit: ''
                      group: movement
                    canload:
                      label: can load units
                      unit: ''
                      group: transport
                    canmove:
                      label: can move
                      unit: ''
                      group: orders
                    canpatrol:
                      label: can patrol
                      unit: ''
                      group: orders
                    canreclamate:
                      label: can reclaim
                      unit: ''
                      group: construction
                    canresurrect:
                      label: can resurrect
                      unit: ''
                      group: construction
                    canstop:
                      label: can stop
                      unit: ''
                      group: orders
                    cantbetransported:
                      label: cannot be transported
                      unit: ''
                      group: transport
                    category:
                      label: categories
                      unit: ''
                      group: targeting
                    cloakcost:
                      label: cloak cost
                      unit: /s
                      group: sensors
                    cloakcostmoving:
                      label: cloak cost when moving
                      unit: /s
                      group: sensors
                    commander:
                      label: commander
                      unit: ''
                      group: combat
                    corpse:
                      label: wreck
                      unit: ''
                      group: death
                    cruisealt:
                      label: cruising altitude
                      unit: px
                      group: movement
                    damagemodifier:
                      label: damage taken when armoured
                      unit: ''
                      group: combat
                    defaultmissiontype:
                      label: default order
                      unit: ''
                      group: orders
                    description:
                      label: description
                      unit: ''
                      group: text
                    downloadable:
                      label: downloadable
                      unit: ''
                      group: construction
                    energymake:
                      label: energy output
                      unit: /s
                      group: economy
                    energystorage:
                      label: energy storage
                      unit: ''
                      group: economy
                    energyuse:
                      label: energy use
                      unit: /s
                      group: economy
                    explodeas:
                      label: death explosion
                      unit: ''
                      group: death
                    extractsmetal:
                      label: metal extraction
                      unit: ''
                      group: economy
                    firestandorders:
                      label: has fire orders
                      unit: ''
                      group: orders
                    floater:
                      label: floats
                      unit: ''
                      group: movement
                    footprintx:
                      label: footprint width
                      unit: cells
                      group: terrain-unless-class
                    footprintz:
                      label: footprint depth
                      unit: cells
                      group: terrain-unless-class
                    healtime:
                      label: self-repair
                      unit: ''
                      group: combat
                    hoverattack:
                      label: hover attack
                      unit: ''
                      group: combat
                    immunetoparalyzer:
                      label: immune to paralysis
                      unit: ''
                      group: combat
                    init_cloaked:
                      label: starts cloaked
                      unit: ''
                      group: sensors
                    isairbase:
                      label: repairs aircraft
                      unit: ''
                      group: construction
                    isfeature:
                      label: becomes a feature
                      unit: ''
                      group: death
                    istargetingupgrade:
                      label: targeting facility
                      unit: ''
                      group: sensors
                    kamikaze:
                      label: kamikaze
                      unit: ''
                      group: combat
                    kamikazedistance:
                      label: kamikaze distance
                      unit: px
                      group: combat
                    makesmetal:
                      label: metal output when active
                      unit: /s
                      group: economy
                    maneuverleashlength:
                      label: manoeuvre range
                      unit: px
                      group: movement
                    maxdamage:
                      label: hit points
                      unit: ''
                      group: combat
                    maxslope:
                      label: maximum slope
                      unit: ''
                      group: terrain-unless-class
                    maxvelocity:
                      label: speed
                      unit: px/tick
                      group: movement
                    maxwaterdepth:
                      label: maximum water depth
                      unit: ''
                      group: terrain-unless-class
                    maxwaterslope:
                      label: maximum underwater slope
                      unit: ''
                      group: terrain-unless-class
                    metalmake:
                      label: metal output
                      unit: /s
                      group: economy
                    metalstorage:
                      label: metal storage
                      unit: ''
                      group: economy
                    mincloakdistance:
                      label: decloak distance
                      unit: px
                      group: sensors
                    minwaterdepth:
                      label: minimum water depth
                      unit: ''
                      group: terrain-unless-class
                    mobilestandorders:
                      label: has move orders
                      unit: ''
                      group: orders
                    movementclass:
                      label: movement class
                      unit: ''
                      group: movement
                    moverate1:
                      label: first speed threshold
                      unit: ''
                      group: movement
                    moverate2:
                      label: second speed threshold
                      unit: ''
                      group: movement
                    name:
                      label: name
                      unit: ''
                      group: text
                    nochasecategory:
                      label: does not chase
                      unit: ''
                      group: targeting
                    norestrict:
                      label: cannot be restricted
                      unit: ''
                      group: lobby
                    onoffable:
                      label: can be switched off
                      unit: ''
                      group: economy
                    pitchscale:
                      label: pitching
                      unit: ''
                      group: movement
                    radardistance:
                      label: radar range
                      unit: px
                      group: sensors
                    radardistancejam:
                      label: radar jamming range
                      unit: px
                      group: sensors
                    selfdestructas:
                      label: self-destruct explosion
                      unit: ''
                      group: death
                    selfdestructcountdown:
                      label: self-destruct countdown
                      unit: s
                      group: death
                    shootme:
                      label: targeted automatically
                      unit: ''
                      group: targeting
                    side:
                      label: side
                      unit: ''
                      group: identity
                    sightdistance:
                      label: sight range
                      unit: px
                      group: sensors
                    sonardistance:
                      label: sonar range
                      unit: px
                      group: sensors
                    sonardistancejam:
                      label: sonar jamming range
                      unit: px
                      group: sensors
                    standingfireorder:
                      label: standing fire order
                      unit: ''
                      group: orders
                    standingmoveorder:
                      label: standing move order
                      unit: ''
                      group: orders
                    stealth:
                      label: stealth
                      unit: ''
                      group: sensors
                    tidalgenerator:
                      label: tidal energy
                      unit: ''
                      group: economy
                    transportcapacity:
                      label: cargo capacity
                      unit: ''
                      group: transport
                    transportsize:
                      label: largest cargo
                      unit: ''
                      group: transport
                    turnrate:
                      label: turn rate
                      unit: ''
                      group: movement
                    unitname:
                      label: internal name
                      unit: ''
                      group: identity
                    upright:
                      label: stays upright
                      unit: ''
                      group: movement
                    version:
                      label: engine version
                      unit: ''
                      group: gate
                    wacky:
                      label: wacky
                      unit: ''
                      group: lobby
                    waterline:
                      label: waterline
                      unit: ''
                      group: movement
                    weapon1:
                      label: weapon 1
                      unit: ''
                      group: combat
                    weapon2:
                      label: weapon 2
                      unit: ''
                      group: combat
                    weapon3:
                      label: weapon 3
                      unit: ''
                      group: combat
                    windgenerator:
                      label: wind energy
                      unit: ''
                      group: economy
                    workertime:
                      label: build power
                      unit: ''
                      group: construction
                    wpri_badtargetcategory:
                      label: weapon 1 avoids
                      unit: ''
                      group: targeting
                    wsec_badtargetcategory:
                      label: weapon 2 avoids
                      unit: ''
                      group: targeting
                    wspe_badtargetcategory:
                      label: weapon 3 avoids
                      unit: ''
                      group: targeting
                    yardmap:
                      label: yard map
                      unit: ''
                      group: placement
                figures: {}
                diagnostics:
                - code: copyright-gate
                  severity: warning
                  message: 'unit ARMOTTER: the game may drop it, as its Copyright is not ''Copyright 1997 Humongous
                    Entertainment. All rights reserved.'''
                  file: ARMOTTER.FBI
                  line: 2
                  column: 1
                  source_line: '[UNITINFO]'
                  hint: ''
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/map:
    post:
      operationId: map
      tags:
      - operations
      summary: Draw a map's start positions
      description: The picture is to scale. The catalog holds the same picture for each of its maps.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: name
        description: The name of `file`, for a raw body, such as `ARMOTTER.FBI`. It is never opened.
        schema:
          type: string
        required: false
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: encoding
        description: Of the game's text. By default `windows-1252`, or `utf-8` for Trainz.
        schema:
          type: string
        required: false
      - in: query
        name: map
        description: The map's `id` in the catalog. Needed when there are several.
        schema:
          type: string
        required: false
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              additionalProperties: false
              properties:
                file:
                  type: string
                  format: binary
                  description: A document, or an HPI, zip, 7z or tar archive.
            example:
              file: |
                [GlobalHeader]
                {
                [Schema 0]
                {
                Type=Network 1;
                [specials]
                {
                [special0] { specialwhat=StartPos1; XPos=200; ZPos=200; }
                [special1] { specialwhat=StartPos2; XPos=800; ZPos=800; }
                }
                }
                }
            x-samples:
              file: Otter Creek.ota
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: |
              [GlobalHeader]
              {
              [Schema 0]
              {
              Type=Network 1;
              [specials]
              {
              [special0] { specialwhat=StartPos1; XPos=200; ZPos=200; }
              [special1] { specialwhat=StartPos2; XPos=800; ZPos=800; }
              }
              }
              }
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            image/svg+xml:
              schema:
                type: string
              example: '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 432 432" role="img"><title>Otter Creek:
                2 start positions, size estimated</title><path d="M16 16H416V416H16Z" fill="#24413b" stroke="#7fa69b"
                stroke-width="2" stroke-dasharray="6 4"/><path d="M220.8 16V416M16 220.8H416" stroke="#fff" stroke-opacity=".12"/><g
                font-family="sans-serif" font-size="13" font-weight="bold" text-anchor="middle"><circle cx="96"
                cy="96" r="12" fill="#ffd166" stroke="#14231f" stroke-width="1.5"/><text x="96" y="96" dy=".35em"
                fill="#14231f">1</text><circle cx="336" cy="336" r="12" fill="#ffd166" stroke="#14231f" stroke-width="1.5"/><text
                x="336" y="336" dy=".35em" fill="#14231f">2</text></g></svg>'
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/table:
    post:
      operationId: table
      tags:
      - operations
      summary: List definitions as a table or a spreadsheet
      description: One row for each definition that the engine loads, with typed values and derived figures.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: name
        description: The name of `file`, for a raw body, such as `ARMOTTER.FBI`. It is never opened.
        schema:
          type: string
        required: false
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: encoding
        description: Of the game's text. By default `windows-1252`, or `utf-8` for Trainz.
        schema:
          type: string
        required: false
      - in: query
        name: base
        description: One of `/v1/bases`, in place of the part `base`.
        schema:
          type: string
        required: false
      - in: query
        name: root
        description: The folder of the mod to read, where an upload holds several.
        schema:
          type: string
        required: false
      - in: query
        name: lua
        description: Run a Spring game's Lua, if this server allows that.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: mod_option
        description: A Spring mod option, as `NAME=VALUE`.
        schema:
          type: array
          items:
            type: string
            pattern: '[^=]+='
        required: false
        explode: true
        style: form
      - in: query
        name: kind
        description: The kind of definition. By default `unit`.
        schema:
          type: string
          enum:
          - unit
          - weapon
          - feature
          - moveclass
          - sound
          - armor
          - side
          - buildlist
          - map
          - asset
        required: false
      - in: query
        name: where
        description: A SQLite expression over the columns of the table, such as `side = 'ARM' and maxdamage > 100`.
        schema:
          type: string
        required: false
      - in: query
        name: with_base
        description: Take the base game's definitions too.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: columns
        description: Column names with commas between; also `damage.*` and `EXPRESSION as NAME`.
        schema:
          type: array
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: sort
        description: A SQLite ordering, such as `dps desc`.
        schema:
          type: string
        required: false
      - in: query
        name: limit
        description: The most rows to give.
        schema:
          type: integer
          minimum: 0
          maximum: 2147483648
        required: false
      - in: query
        name: format
        description: The form of the table.
        schema:
          type: string
          default: json
          enum:
          - text
          - csv
          - json
          - xlsx
        required: false
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              additionalProperties: false
              properties:
                file:
                  type: string
                  format: binary
                  description: A document, or an HPI, zip, 7z or tar archive.
                base:
                  type: string
                  format: binary
                  description: The game that the mod overlays; for a merge, the version that both come from.
            example:
              file: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=230;\n\
                \tMaxDamage=840;\n}\n"
            x-samples:
              file: ARMOTTER.FBI
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=230;\n\
              \tMaxDamage=840;\n}\n"
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Table'
              example:
                version: 1
                kind: unit
                columns:
                - name: id
                  label: unit
                  unit: ''
                  type: text
                  editable: false
                - name: name
                  label: name
                  unit: ''
                  type: text
                  editable: true
                - name: side
                  label: side
                  unit: ''
                  type: text
                  editable: true
                - name: buildcostmetal
                  label: metal cost
                  unit: ''
                  type: number
                  editable: true
                - name: maxdamage
                  label: hit points
                  unit: ''
                  type: number
                  editable: true
                - name: unitname
                  label: internal name
                  unit: ''
                  type: text
                  editable: true
                - name: builders
                  label: built by
                  unit: ''
                  type: list
                  editable: false
                - name: builds
                  label: builds
                  unit: ''
                  type: list
                  editable: false
                - name: weapons
                  label: weapons
                  unit: ''
                  type: list
                  editable: false
                - name: armor_class
                  label: armour class
                  unit: ''
                  type: text
                  editable: false
                - name: file
                  label: file
                  unit: ''
                  type: text
                  editable: false
                rows:
                - id: ARMOTTER
                  name: Otter
                  side: ARM
                  buildcostmetal: 230
                  maxdamage: 840
                  unitname: ARMOTTER
                  builders: []
                  builds: []
                  weapons: []
                  armor_class: null
                  file: ARMOTTER.FBI
                diagnostics: []
            text/plain:
              schema:
                type: string
              example: |
                id        name   side  buildcostmetal  maxdamage
                ARMOTTER  Otter  ARM              230        840
            text/csv:
              schema:
                type: string
              example: "id,name,side,buildcostmetal,maxdamage,unitname,builders,builds,weapons,armor_class,file,_exported\r\
                \nARMOTTER,Otter,ARM,230,840,ARMOTTER,,,,,ARMOTTER.FBI,v1xpcoe3dcnbpbdaece77fzza4ipkin4fauhrekd5bgejvrwjnqjffd4ueq7z33oewf3o7jtwlxij3cmqlb2mooxnw5gvic6ofsdik6vfdusavju7scleefzm7bx3ztcwm5rbis3fttavf47hrm3vs3mxqjj7hcf6lzi4ix7htvrcjh6vpfpzubvpblida7u4hjtcrailrtfpoaz763m3562apd7eg6v6j27a\r\
                \n"
            application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
              schema:
                type: string
                format: binary
              example: (the bytes of a workbook)
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/uses:
    post:
      operationId: uses
      tags:
      - operations
      summary: Find every place that names something
      description: Its definition, each reference to it, and the files that the engine finds by its name.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: name
        description: The name of `file`, for a raw body, such as `ARMOTTER.FBI`. It is never opened.
        schema:
          type: string
        required: false
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: encoding
        description: Of the game's text. By default `windows-1252`, or `utf-8` for Trainz.
        schema:
          type: string
        required: false
      - in: query
        name: base
        description: One of `/v1/bases`, in place of the part `base`.
        schema:
          type: string
        required: false
      - in: query
        name: root
        description: The folder of the mod to read, where an upload holds several.
        schema:
          type: string
        required: false
      - in: query
        name: lua
        description: Run a Spring game's Lua, if this server allows that.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: mod_option
        description: A Spring mod option, as `NAME=VALUE`.
        schema:
          type: array
          items:
            type: string
            pattern: '[^=]+='
        required: false
        explode: true
        style: form
      - in: query
        name: kind
        description: The kind of definition. By default `unit`.
        schema:
          type: string
          enum:
          - unit
          - weapon
          - feature
          - moveclass
          - sound
          - armor
          - side
          - buildlist
          - map
          - asset
        required: false
      - in: query
        name: id
        description: The name to look for.
        schema:
          type: string
          example: ARMOTTER
        required: true
      - in: query
        name: format
        description: The form of the answer.
        schema:
          type: string
          default: json
          enum:
          - text
          - json
        required: false
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              additionalProperties: false
              properties:
                file:
                  type: string
                  format: binary
                  description: A document, or an HPI, zip, 7z or tar archive.
                base:
                  type: string
                  format: binary
                  description: The game that the mod overlays; for a merge, the version that both come from.
            example:
              file: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=230;\n\
                \tMaxDamage=840;\n}\n"
            x-samples:
              file: ARMOTTER.FBI
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=230;\n\
              \tMaxDamage=840;\n}\n"
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Uses'
              example:
                version: 1
                kind: unit
                id: ARMOTTER
                uses:
                - role: definition
                  file: ARMOTTER.FBI
                  line: 4
                  what: '[UNITINFO] UnitName=ARMOTTER'
                  from_base: false
                - role: file
                  file: ARMOTTER.FBI
                  line: 0
                  what: definition
                  from_base: false
            text/plain:
              schema:
                type: string
              example: |
                unit ARMOTTER

                Defined in:
                  ARMOTTER.FBI:4: [UNITINFO] UnitName=ARMOTTER

                Files found by its name:
                  ARMOTTER.FBI: definition
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/set:
    post:
      operationId: set
      tags:
      - operations
      summary: Set or scale values
      description: Only the bytes of the edited values change.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: format
        description: '`json` gives the changed files and the diff. Any other gives the whole changed mod as such
          an archive.'
        schema:
          type: string
          default: json
          enum:
          - json
          - hpi
          - ufo
          - ccx
          - gp3
          - kmp
          - sdz
          - zip
        required: false
      - in: query
        name: name
        description: The name of `file`, for a raw body, such as `ARMOTTER.FBI`. It is never opened.
        schema:
          type: string
        required: false
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: encoding
        description: Of the game's text. By default `windows-1252`, or `utf-8` for Trainz.
        schema:
          type: string
        required: false
      - in: query
        name: base
        description: One of `/v1/bases`, in place of the part `base`.
        schema:
          type: string
        required: false
      - in: query
        name: root
        description: The folder of the mod to read, where an upload holds several.
        schema:
          type: string
        required: false
      - in: query
        name: lua
        description: Run a Spring game's Lua, if this server allows that.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: mod_option
        description: A Spring mod option, as `NAME=VALUE`.
        schema:
          type: array
          items:
            type: string
            pattern: '[^=]+='
        required: false
        explode: true
        style: form
      - in: query
        name: kind
        description: The kind of definition. By default `unit`.
        schema:
          type: string
          enum:
          - unit
          - weapon
          - feature
          - moveclass
          - sound
          - armor
          - side
          - buildlist
          - map
          - asset
        required: false
      - in: query
        name: force
        description: Make the change even if it brings a lint error.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: where
        description: A SQLite expression over the columns of the table, such as `side = 'ARM' and maxdamage > 100`.
        schema:
          type: string
        required: false
      - in: query
        name: with_base
        description: Take the base game's definitions too.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: id
        description: The definitions to edit, unless `where` or `template` chooses them.
        schema:
          type: array
          example:
          - ARMOTTER
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: template
        description: A template of a YAML project to edit.
        schema:
          type: string
        required: false
      - in: query
        name: edit
        description: '`KEY=VALUE`, `KEY*=1.1` or `KEY+=5`. In a URL, write + as `%2B`.'
        schema:
          type: array
          example:
          - MaxDamage*=1.1
          items:
            type: string
        required: false
        explode: true
        style: form
      - in: query
        name: remove
        description: Keys to remove.
        schema:
          type: array
          items:
            type: string
            description: Keys to remove.
        required: false
        explode: true
        style: form
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              additionalProperties: false
              properties:
                file:
                  type: string
                  format: binary
                  description: A document, or an HPI, zip, 7z or tar archive.
                base:
                  type: string
                  format: binary
                  description: The game that the mod overlays; for a merge, the version that both come from.
            example:
              file: (the bytes of an archive)
            x-samples:
              file: otter.zip
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: (the bytes of an archive)
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Changed'
              example:
                version: 1
                files:
                - path: units/ARMOTTER.FBI
                  content_base64: Ly8gTGlnaHQgc2NvdXQKW1VOSVRJTkZPXQp7CglVbml0TmFtZT1BUk1PVFRFUjsKCU5hbWU9T3R0ZXI7CglTaWRlPUFSTTsKCUJ1aWxkQ29zdE1ldGFsPTIzMDsKCU1heERhbWFnZT05MjQ7Cn0K
                diff:
                  version: 1
                  old: otter.zip
                  new: otter.zip, changed
                  dialect: ta
                  dialect_assumed: true
                  addon: false
                  as_written: false
                  summary:
                  - 1 unit changed.
                  counts:
                    unit:
                      changed: 1
                      added: 0
                      removed: 0
                  changes:
                  - kind: unit
                    id: ARMOTTER
                    status: changed
                    effect: gameplay
                    title: Otter
                    file: units/ARMOTTER.FBI
                    line: 2
                    fields:
                    - path:
                      - MaxDamage
                      old: '840'
                      new: '924'
                      effect: gameplay
                      file: units/ARMOTTER.FBI
                      line: 8
                      label: hit points
                      group: combat
                      type: int
                      percent: 10.0
                    affects: []
                  formatting_only: []
                  unreadable: []
                  not_analysed: []
                  moved: []
                  diagnostics: []
                  fixed: 0
                  hidden: 0
                  units:
                    ARMOTTER:
                      title: Otter
                      side: ARM
                diagnostics: []
            application/zip:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
            application/octet-stream:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/apply:
    post:
      operationId: apply
      tags:
      - operations
      summary: Write an edited spreadsheet back
      description: The sheet is one that `/v1/table` gave, or has an `id` column and a column for each key to set.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: format
        description: '`json` gives the changed files and the diff. Any other gives the whole changed mod as such
          an archive.'
        schema:
          type: string
          default: json
          enum:
          - json
          - hpi
          - ufo
          - ccx
          - gp3
          - kmp
          - sdz
          - zip
        required: false
      - in: query
        name: name
        description: The name of `file`, for a raw body, such as `ARMOTTER.FBI`. It is never opened.
        schema:
          type: string
        required: false
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: encoding
        description: Of the game's text. By default `windows-1252`, or `utf-8` for Trainz.
        schema:
          type: string
        required: false
      - in: query
        name: base
        description: One of `/v1/bases`, in place of the part `base`.
        schema:
          type: string
        required: false
      - in: query
        name: root
        description: The folder of the mod to read, where an upload holds several.
        schema:
          type: string
        required: false
      - in: query
        name: lua
        description: Run a Spring game's Lua, if this server allows that.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: mod_option
        description: A Spring mod option, as `NAME=VALUE`.
        schema:
          type: array
          items:
            type: string
            pattern: '[^=]+='
        required: false
        explode: true
        style: form
      - in: query
        name: kind
        description: The kind of definition. By default `unit`.
        schema:
          type: string
          enum:
          - unit
          - weapon
          - feature
          - moveclass
          - sound
          - armor
          - side
          - buildlist
          - map
          - asset
        required: false
      - in: query
        name: force
        description: Make the change even if it brings a lint error.
        schema:
          type: boolean
          default: false
        required: false
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              - sheet
              additionalProperties: false
              properties:
                file:
                  type: string
                  format: binary
                  description: A document, or an HPI, zip, 7z or tar archive.
                sheet:
                  type: string
                  format: binary
                  description: A CSV or xlsx file.
                base:
                  type: string
                  format: binary
                  description: The game that the mod overlays; for a merge, the version that both come from.
            example:
              file: (the bytes of an archive)
              sheet: |
                id,maxdamage
                ARMOTTER,900
            x-samples:
              file: otter.zip
              sheet: edits.csv
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Changed'
              example:
                version: 1
                files:
                - path: units/ARMOTTER.FBI
                  content_base64: Ly8gTGlnaHQgc2NvdXQKW1VOSVRJTkZPXQp7CglVbml0TmFtZT1BUk1PVFRFUjsKCU5hbWU9T3R0ZXI7CglTaWRlPUFSTTsKCUJ1aWxkQ29zdE1ldGFsPTIzMDsKCU1heERhbWFnZT05MDA7Cn0K
                diff:
                  version: 1
                  old: otter.zip
                  new: otter.zip, changed
                  dialect: ta
                  dialect_assumed: true
                  addon: false
                  as_written: false
                  summary:
                  - 1 unit changed.
                  counts:
                    unit:
                      changed: 1
                      added: 0
                      removed: 0
                  changes:
                  - kind: unit
                    id: ARMOTTER
                    status: changed
                    effect: gameplay
                    title: Otter
                    file: units/ARMOTTER.FBI
                    line: 2
                    fields:
                    - path:
                      - MaxDamage
                      old: '840'
                      new: '900'
                      effect: gameplay
                      file: units/ARMOTTER.FBI
                      line: 8
                      label: hit points
                      group: combat
                      type: int
                      percent: 7.1
                    affects: []
                  formatting_only: []
                  unreadable: []
                  not_analysed: []
                  moved: []
                  diagnostics: []
                  fixed: 0
                  hidden: 0
                  units:
                    ARMOTTER:
                      title: Otter
                      side: ARM
                diagnostics: []
            application/zip:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
            application/octet-stream:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/rename:
    post:
      operationId: rename
      tags:
      - operations
      summary: Rename a unit, a weapon or another definition
      description: References follow, and so do the files that the engine finds by its name.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: format
        description: '`json` gives the changed files and the diff. Any other gives the whole changed mod as such
          an archive.'
        schema:
          type: string
          default: json
          enum:
          - json
          - hpi
          - ufo
          - ccx
          - gp3
          - kmp
          - sdz
          - zip
        required: false
      - in: query
        name: name
        description: The name of `file`, for a raw body, such as `ARMOTTER.FBI`. It is never opened.
        schema:
          type: string
        required: false
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: encoding
        description: Of the game's text. By default `windows-1252`, or `utf-8` for Trainz.
        schema:
          type: string
        required: false
      - in: query
        name: base
        description: One of `/v1/bases`, in place of the part `base`.
        schema:
          type: string
        required: false
      - in: query
        name: root
        description: The folder of the mod to read, where an upload holds several.
        schema:
          type: string
        required: false
      - in: query
        name: lua
        description: Run a Spring game's Lua, if this server allows that.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: mod_option
        description: A Spring mod option, as `NAME=VALUE`.
        schema:
          type: array
          items:
            type: string
            pattern: '[^=]+='
        required: false
        explode: true
        style: form
      - in: query
        name: kind
        description: The kind of definition. By default `unit`.
        schema:
          type: string
          enum:
          - unit
          - weapon
          - feature
          - moveclass
          - sound
          - armor
          - side
          - buildlist
          - map
          - asset
        required: false
      - in: query
        name: force
        description: Make the change even if it brings a lint error.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: old
        description: The definition's name.
        schema:
          type: string
          example: ARMOTTER
        required: true
      - in: query
        name: new
        description: The new name.
        schema:
          type: string
          example: ARMMINK
        required: true
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              additionalProperties: false
              properties:
                file:
                  type: string
                  format: binary
                  description: A document, or an HPI, zip, 7z or tar archive.
                base:
                  type: string
                  format: binary
                  description: The game that the mod overlays; for a merge, the version that both come from.
            example:
              file: (the bytes of an archive)
            x-samples:
              file: otter.zip
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: (the bytes of an archive)
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Changed'
              example:
                version: 1
                files:
                - path: units/ARMMINK.FBI
                  content_base64: Ly8gTGlnaHQgc2NvdXQKW1VOSVRJTkZPXQp7CglVbml0TmFtZT1BUk1NSU5LOwoJTmFtZT1PdHRlcjsKCVNpZGU9QVJNOwoJQnVpbGRDb3N0TWV0YWw9MjMwOwoJTWF4RGFtYWdlPTg0MDsKfQo=
                - path: units/ARMOTTER.FBI
                  content_base64: null
                diff:
                  version: 1
                  old: otter.zip
                  new: otter.zip, changed
                  dialect: ta
                  dialect_assumed: true
                  addon: false
                  as_written: false
                  summary:
                  - 1 unit changed.
                  counts:
                    unit:
                      changed: 1
                      added: 0
                      removed: 0
                  changes:
                  - kind: unit
                    id: ARMMINK
                    status: changed
                    effect: gameplay
                    title: Otter
                    file: units/ARMMINK.FBI
                    line: 2
                    old_file: units/ARMOTTER.FBI
                    renamed_from: ARMOTTER
                    fields:
                    - path:
                      - UnitName
                      old: ARMOTTER
                      new: ARMMINK
                      effect: gameplay
                      file: units/ARMMINK.FBI
                      line: 4
                      label: internal name
                      group: identity
                      type: name
                    affects: []
                  formatting_only: []
                  unreadable: []
                  not_analysed: []
                  moved: []
                  diagnostics: []
                  fixed: 0
                  hidden: 0
                  units:
                    ARMMINK:
                      title: Otter
                      side: ARM
                diagnostics: []
            application/zip:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
            application/octet-stream:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/clone:
    post:
      operationId: clone
      tags:
      - operations
      summary: Copy a definition under a new name
      description: A unit gets its own wreck and build buttons.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: format
        description: '`json` gives the changed files and the diff. Any other gives the whole changed mod as such
          an archive.'
        schema:
          type: string
          default: json
          enum:
          - json
          - hpi
          - ufo
          - ccx
          - gp3
          - kmp
          - sdz
          - zip
        required: false
      - in: query
        name: name
        description: The name of `file`, for a raw body, such as `ARMOTTER.FBI`. It is never opened.
        schema:
          type: string
        required: false
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: encoding
        description: Of the game's text. By default `windows-1252`, or `utf-8` for Trainz.
        schema:
          type: string
        required: false
      - in: query
        name: base
        description: One of `/v1/bases`, in place of the part `base`.
        schema:
          type: string
        required: false
      - in: query
        name: root
        description: The folder of the mod to read, where an upload holds several.
        schema:
          type: string
        required: false
      - in: query
        name: lua
        description: Run a Spring game's Lua, if this server allows that.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: mod_option
        description: A Spring mod option, as `NAME=VALUE`.
        schema:
          type: array
          items:
            type: string
            pattern: '[^=]+='
        required: false
        explode: true
        style: form
      - in: query
        name: kind
        description: The kind of definition. By default `unit`.
        schema:
          type: string
          enum:
          - unit
          - weapon
          - feature
          - moveclass
          - sound
          - armor
          - side
          - buildlist
          - map
          - asset
        required: false
      - in: query
        name: force
        description: Make the change even if it brings a lint error.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: old
        description: The definition's name.
        schema:
          type: string
          example: ARMOTTER
        required: true
      - in: query
        name: new
        description: The new name.
        schema:
          type: string
          example: ARMMINK
        required: true
      - in: query
        name: weapons
        description: Give a cloned unit copies of its weapons too.
        schema:
          type: boolean
          default: false
        required: false
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              additionalProperties: false
              properties:
                file:
                  type: string
                  format: binary
                  description: A document, or an HPI, zip, 7z or tar archive.
                base:
                  type: string
                  format: binary
                  description: The game that the mod overlays; for a merge, the version that both come from.
            example:
              file: (the bytes of an archive)
            x-samples:
              file: otter.zip
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: (the bytes of an archive)
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Changed'
              example:
                version: 1
                files:
                - path: units/ARMMINK.FBI
                  content_base64: Ly8gTGlnaHQgc2NvdXQKW1VOSVRJTkZPXQp7CglVbml0TmFtZT1BUk1NSU5LOwoJTmFtZT1PdHRlcjsKCVNpZGU9QVJNOwoJQnVpbGRDb3N0TWV0YWw9MjMwOwoJTWF4RGFtYWdlPTg0MDsKCU9iamVjdG5hbWU9QVJNT1RURVI7Cn0K
                diff:
                  version: 1
                  old: otter.zip
                  new: otter.zip, changed
                  dialect: ta
                  dialect_assumed: true
                  addon: false
                  as_written: false
                  summary:
                  - 1 unit added.
                  - 'Findings: 1 warning introduced, 0 fixed.'
                  counts:
                    unit:
                      changed: 0
                      added: 1
                      removed: 0
                  changes:
                  - kind: unit
                    id: ARMMINK
                    status: added
                    effect: gameplay
                    title: Otter
                    file: units/ARMMINK.FBI
                    line: 2
                    highlights:
                    - metal cost 230
                    - hit points 840
                    affects: []
                    fields: []
                  formatting_only: []
                  unreadable: []
                  not_analysed: []
                  moved: []
                  diagnostics:
                  - code: copyright-gate
                    severity: warning
                    message: 'ARMMINK: the game may drop it, as its Copyright is not ''Copyright 1997 Humongous
                      Entertainment. All rights reserved.'''
                    file: units/ARMMINK.FBI
                    line: 2
                    column: 1
                    source_line: '[UNITINFO]'
                    hint: Write that sentence, with any year.
                    side: new
                  fixed: 0
                  hidden: 0
                  units:
                    ARMMINK:
                      title: Otter
                      side: ARM
                diagnostics:
                - code: no-base
                  severity: note
                  message: a new button or weapon ID is free in this mod, but the game that it adds to may use it
                  file: ''
                  line: 0
                  column: 0
                  source_line: ''
                  hint: Name the game with the base option.
            application/zip:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
            application/octet-stream:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/merge:
    post:
      operationId: merge
      tags:
      - operations
      summary: Merge two versions that come from one
      description: Three files or three mods. The result is what changes in `ours`. Conflicts are its diagnostics,
        and stand between git's markers in the files; the status is 200 even then.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: format
        description: '`json` gives the changed files and the diff. Any other gives the whole changed mod as such
          an archive.'
        schema:
          type: string
          default: json
          enum:
          - json
          - hpi
          - ufo
          - ccx
          - gp3
          - kmp
          - sdz
          - zip
        required: false
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: encoding
        description: Of the game's text. By default `windows-1252`, or `utf-8` for Trainz.
        schema:
          type: string
        required: false
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - base
              - ours
              - theirs
              additionalProperties: false
              properties:
                base:
                  type: string
                  format: binary
                  description: The game that the mod overlays; for a merge, the version that both come from.
                ours:
                  type: string
                  format: binary
                  description: The version to merge into.
                theirs:
                  type: string
                  format: binary
                  description: The version whose changes are brought in.
            example:
              base: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=230;\n\
                \tMaxDamage=840;\n}\n"
              ours: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=230;\n\
                \tMaxDamage=840;\n}\n"
              theirs: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=200;\n\
                \tMaxDamage=840;\n}\n"
            x-samples:
              base: ARMOTTER.FBI
              ours: ARMOTTER.FBI
              theirs: ARMOTTER-cheaper.FBI
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Changed'
              example:
                version: 1
                files:
                - path: ARMOTTER.FBI
                  content_base64: Ly8gTGlnaHQgc2NvdXQKW1VOSVRJTkZPXQp7CglVbml0TmFtZT1BUk1PVFRFUjsKCU5hbWU9T3R0ZXI7CglTaWRlPUFSTTsKCUJ1aWxkQ29zdE1ldGFsPTIwMDsKCU1heERhbWFnZT04NDA7Cn0K
                diff:
                  version: 1
                  old: ARMOTTER.FBI
                  new: ARMOTTER.FBI
                  dialect: ta
                  dialect_assumed: true
                  addon: false
                  as_written: false
                  summary:
                  - 1 unit changed.
                  counts:
                    unit:
                      changed: 1
                      added: 0
                      removed: 0
                  changes:
                  - kind: unit
                    id: ARMOTTER
                    status: changed
                    effect: gameplay
                    title: Otter
                    file: ARMOTTER.FBI
                    line: 2
                    fields:
                    - path:
                      - BuildCostMetal
                      old: '230'
                      new: '200'
                      effect: gameplay
                      file: ARMOTTER.FBI
                      line: 7
                      label: metal cost
                      group: cost
                      type: int
                      percent: -13.0
                    affects: []
                  formatting_only: []
                  unreadable: []
                  not_analysed: []
                  moved: []
                  diagnostics: []
                  fixed: 0
                  hidden: 0
                  units:
                    ARMOTTER:
                      title: Otter
                      side: ARM
                diagnostics: []
            application/zip:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
            application/octet-stream:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/init:
    post:
      operationId: init
      tags:
      - operations
      summary: Start a YAML project
      description: A small working project, as a zip.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: envelope
        description: Answer with JSON that holds the result and all diagnostics.
        schema:
          type: boolean
          default: false
        required: false
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/zip:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
            application/json:
              schema:
                $ref: '#/components/schemas/Envelope'
              example:
                format: zip
                document: null
                document_base64: UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==
                dialect: ta
                encoding: null
                diagnostics: []
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/import:
    post:
      operationId: import
      tags:
      - operations
      summary: Make a YAML project of a mod
      description: Each data file becomes `NAME.EXT.yaml`, and other files are copied. Building gives the same bytes.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: name
        description: The name of `file`, for a raw body, such as `ARMOTTER.FBI`. It is never opened.
        schema:
          type: string
        required: false
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: encoding
        description: Of the game's text. By default `windows-1252`, or `utf-8` for Trainz.
        schema:
          type: string
        required: false
      - in: query
        name: envelope
        description: Answer with JSON that holds the result and all diagnostics.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: tidy
        description: Leave `$layout` out. The built files then mean the same, but their checksums change.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: templates
        description: Also move what definitions repeat into templates.
        schema:
          type: boolean
          default: false
        required: false
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              additionalProperties: false
              properties:
                file:
                  type: string
                  format: binary
                  description: A document, or an HPI, zip, 7z or tar archive.
            example:
              file: (the bytes of an archive)
            x-samples:
              file: otter.zip
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: (the bytes of an archive)
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/zip:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
            application/json:
              schema:
                $ref: '#/components/schemas/Envelope'
              example:
                format: zip
                document: null
                document_base64: UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==
                dialect: ta
                encoding: null
                diagnostics: []
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/build:
    post:
      operationId: build
      tags:
      - operations
      summary: Compile a YAML project for the game
      description: Takes the project as an archive. Errors come all at once, each at its line of YAML, with status
        422.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: name
        description: The name of `file`, for a raw body, such as `ARMOTTER.FBI`. It is never opened.
        schema:
          type: string
        required: false
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: encoding
        description: Of the game's text. By default `windows-1252`, or `utf-8` for Trainz.
        schema:
          type: string
        required: false
      - in: query
        name: base
        description: One of `/v1/bases`, in place of the part `base`.
        schema:
          type: string
        required: false
      - in: query
        name: root
        description: The folder of the mod to read, where an upload holds several.
        schema:
          type: string
        required: false
      - in: query
        name: lua
        description: Run a Spring game's Lua, if this server allows that.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: mod_option
        description: A Spring mod option, as `NAME=VALUE`.
        schema:
          type: array
          items:
            type: string
            pattern: '[^=]+='
        required: false
        explode: true
        style: form
      - in: query
        name: envelope
        description: Answer with JSON that holds the result and all diagnostics.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: format
        description: The kind of archive to write.
        schema:
          type: string
          default: zip
          enum:
          - hpi
          - ufo
          - ccx
          - gp3
          - kmp
          - sdz
          - zip
        required: false
      - in: query
        name: lenient
        description: Build even if lint finds errors.
        schema:
          type: boolean
          default: false
        required: false
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              additionalProperties: false
              properties:
                file:
                  type: string
                  format: binary
                  description: A document, or an HPI, zip, 7z or tar archive.
                base:
                  type: string
                  format: binary
                  description: The game that the mod overlays; for a merge, the version that both come from.
            example:
              file: (the bytes of an archive)
            x-samples:
              file: otter-project.zip
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: (the bytes of an archive)
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
            application/zip:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
            application/json:
              schema:
                $ref: '#/components/schemas/Envelope'
              example:
                format: zip
                document: null
                document_base64: UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==
                dialect: ta
                encoding: null
                diagnostics: []
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/explain:
    post:
      operationId: explain
      tags:
      - operations
      summary: Show where each value of a unit came from
      description: The unit with its templates applied. The upload is a YAML project, a mod or one file.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: name
        description: The name of `file`, for a raw body, such as `ARMOTTER.FBI`. It is never opened.
        schema:
          type: string
        required: false
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: encoding
        description: Of the game's text. By default `windows-1252`, or `utf-8` for Trainz.
        schema:
          type: string
        required: false
      - in: query
        name: base
        description: One of `/v1/bases`, in place of the part `base`.
        schema:
          type: string
        required: false
      - in: query
        name: root
        description: The folder of the mod to read, where an upload holds several.
        schema:
          type: string
        required: false
      - in: query
        name: lua
        description: Run a Spring game's Lua, if this server allows that.
        schema:
          type: boolean
          default: true
        required: false
      - in: query
        name: mod_option
        description: A Spring mod option, as `NAME=VALUE`.
        schema:
          type: array
          items:
            type: string
            pattern: '[^=]+='
        required: false
        explode: true
        style: form
      - in: query
        name: unit
        description: The name of a unit, or of a weapon, a feature or a Trainz asset.
        schema:
          type: string
          example: ARMOTTER
        required: true
      - in: query
        name: kind
        description: For a name that more than one kind has.
        schema:
          type: string
          enum:
          - unit
          - weapon
          - feature
          - asset
          - moveclass
          - buildlist
        required: false
      - in: query
        name: format
        description: The form of the answer.
        schema:
          type: string
          default: json
          enum:
          - json
          - text
        required: false
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              additionalProperties: false
              properties:
                file:
                  type: string
                  format: binary
                  description: A document, or an HPI, zip, 7z or tar archive.
                base:
                  type: string
                  format: binary
                  description: The game that the mod overlays; for a merge, the version that both come from.
            example:
              file: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=230;\n\
                \tMaxDamage=840;\n}\n"
            x-samples:
              file: ARMOTTER.FBI
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: "// Light scout\n[UNITINFO]\n{\n\tUnitName=ARMOTTER;\n\tName=Otter;\n\tSide=ARM;\n\tBuildCostMetal=230;\n\
              \tMaxDamage=840;\n}\n"
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Explanation'
              example:
                kind: unit
                name: ARMOTTER
                file: ARMOTTER.FBI
                from_base: false
                values:
                - path:
                  - UNITINFO
                  - UnitName
                  value: ARMOTTER
                  sources:
                  - value: ARMOTTER
                    file: ARMOTTER.FBI
                    line: 4
                    parent: ''
                    operation: ''
                - path:
                  - UNITINFO
                  - Name
                  value: Otter
                  sources:
                  - value: Otter
                    file: ARMOTTER.FBI
                    line: 5
                    parent: ''
                    operation: ''
                - path:
                  - UNITINFO
                  - Side
                  value: ARM
                  sources:
                  - value: ARM
                    file: ARMOTTER.FBI
                    line: 6
                    parent: ''
                    operation: ''
                - path:
                  - UNITINFO
                  - BuildCostMetal
                  value: '230'
                  sources:
                  - value: '230'
                    file: ARMOTTER.FBI
                    line: 7
                    parent: ''
                    operation: ''
                - path:
                  - UNITINFO
                  - MaxDamage
                  value: '840'
                  sources:
                  - value: '840'
                    file: ARMOTTER.FBI
                    line: 8
                    parent: ''
                    operation: ''
                diagnostics: []
            text/plain:
              schema:
                type: string
              example: |
                unit ARMOTTER (ARMOTTER.FBI)
                UNITINFO:
                  UnitName: ARMOTTER   # ARMOTTER.FBI:4
                  Name: Otter          # ARMOTTER.FBI:5
                  Side: ARM            # ARMOTTER.FBI:6
                  BuildCostMetal: 230  # ARMOTTER.FBI:7
                  MaxDamage: 840       # ARMOTTER.FBI:8
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/pack:
    post:
      operationId: pack
      tags:
      - operations
      summary: Pack a mod into an archive that the game reads
      description: Takes any archive, and changes none of its files.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: name
        description: The name of `file`, for a raw body, such as `ARMOTTER.FBI`. It is never opened.
        schema:
          type: string
        required: false
      - in: query
        name: dialect
        description: The engine that reads the files. By default they tell, or else it is `ta`.
        schema:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        required: false
      - in: query
        name: envelope
        description: Answer with JSON that holds the result and all diagnostics.
        schema:
          type: boolean
          default: false
        required: false
      - in: query
        name: format
        description: The kind of archive to write.
        schema:
          type: string
          enum:
          - hpi
          - ufo
          - ccx
          - gp3
          - kmp
          - sdz
          - zip
          example: ufo
        required: true
      - in: query
        name: lenient
        description: Also pack a file that the game could not parse.
        schema:
          type: boolean
          default: false
        required: false
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              additionalProperties: false
              properties:
                file:
                  type: string
                  format: binary
                  description: A document, or an HPI, zip, 7z or tar archive.
            example:
              file: (the bytes of an archive)
            x-samples:
              file: otter.zip
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: (the bytes of an archive)
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
            application/zip:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
            application/json:
              schema:
                $ref: '#/components/schemas/Envelope'
              example:
                format: zip
                document: null
                document_base64: UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==
                dialect: ta
                encoding: null
                diagnostics: []
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/unpack:
    post:
      operationId: unpack
      tags:
      - operations
      summary: Turn an HPI, 7z or tar archive into a zip
      description: Every member keeps its path and its bytes.
      security:
      - {}
      - bearer: []
      - apiKey: []
      parameters:
      - in: query
        name: name
        description: The name of `file`, for a raw body, such as `ARMOTTER.FBI`. It is never opened.
        schema:
          type: string
        required: false
      - in: query
        name: envelope
        description: Answer with JSON that holds the result and all diagnostics.
        schema:
          type: boolean
          default: false
        required: false
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required:
              - file
              additionalProperties: false
              properties:
                file:
                  type: string
                  format: binary
                  description: A document, or an HPI, zip, 7z or tar archive.
            example:
              file: (the bytes of an archive)
            x-samples:
              file: otter.zip
          application/octet-stream:
            schema:
              type: string
              format: binary
            example: (the bytes of an archive)
      responses:
        '200':
          description: The result.
          headers:
            X-Tdfkit-Dialect:
              $ref: '#/components/headers/X-Tdfkit-Dialect'
            X-Tdfkit-Warnings:
              $ref: '#/components/headers/X-Tdfkit-Warnings'
            X-Tdfkit-Errors:
              $ref: '#/components/headers/X-Tdfkit-Errors'
            X-Request-Id:
              $ref: '#/components/headers/X-Request-Id'
          content:
            application/zip:
              schema:
                type: string
                format: binary
              example: (the bytes of an archive)
            application/json:
              schema:
                $ref: '#/components/schemas/Envelope'
              example:
                format: zip
                document: null
                document_base64: UEsFBgAAAAAAAAAAAAAAAAAAAAAAAA==
                dialect: ta
                encoding: null
                diagnostics: []
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '408':
          $ref: '#/components/responses/Problem408'
        '413':
          $ref: '#/components/responses/Problem413'
        '414':
          $ref: '#/components/responses/Problem414'
        '422':
          $ref: '#/components/responses/Problem422'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/limits:
    get:
      operationId: limits
      tags:
      - service
      summary: Read this service's limits
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Limits'
              example:
                max_upload_bytes: 536870912
                max_unpacked_bytes: 4294967296
                max_members: 200000
                max_nesting: 3
                max_file_bytes: 67108864
                max_data_bytes: 268435456
                max_job_seconds: 120
                max_job_memory_bytes: 4294967296
                max_jobs: 4
                max_queued_jobs: 64
                max_queue_seconds: 60
                max_idle_seconds: 30
        '400':
          $ref: '#/components/responses/Problem400'
        '414':
          $ref: '#/components/responses/Problem414'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/bases:
    get:
      operationId: bases
      tags:
      - service
      summary: List the base games that this service holds
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Bases'
              example:
                bases:
                - name: ta
                  dialect: ta
        '400':
          $ref: '#/components/responses/Problem400'
        '414':
          $ref: '#/components/responses/Problem414'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /v1/schemas/{name}:
    get:
      operationId: schema
      tags:
      - service
      summary: Get a JSON Schema
      responses:
        '200':
          description: The result.
          content:
            application/schema+json:
              schema:
                type: object
              example:
                $schema: https://json-schema.org/draft/2020-12/schema
                type: object
        '400':
          $ref: '#/components/responses/Problem400'
        '404':
          $ref: '#/components/responses/Problem404'
        '414':
          $ref: '#/components/responses/Problem414'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      parameters:
      - name: name
        in: path
        example: lossless.json
        schema:
          type: string
          enum:
          - catalog.json
          - changed.json
          - diff.json
          - lint.json
          - lossless.json
          - table.json
          - uses.json
        required: true
  /healthz:
    get:
      operationId: health
      tags:
      - service
      summary: Check that the service is up
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
              example:
                status: ok
                version: 0.1.0
        '400':
          $ref: '#/components/responses/Problem400'
        '414':
          $ref: '#/components/responses/Problem414'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
  /metrics:
    get:
      operationId: metrics
      tags:
      - service
      summary: Read the Prometheus metrics
      responses:
        '200':
          description: The result.
          content:
            text/plain:
              schema:
                type: string
              example: |
                tdfkit_requests_total{route="/v1/convert",status="200"} 12.0
        '400':
          $ref: '#/components/responses/Problem400'
        '401':
          $ref: '#/components/responses/Problem401'
        '404':
          $ref: '#/components/responses/Problem404'
        '414':
          $ref: '#/components/responses/Problem414'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
      security:
      - {}
      - bearer: []
      - apiKey: []
  /openapi.json:
    get:
      operationId: openapi
      tags:
      - service
      summary: Get this document
      responses:
        '200':
          description: The result.
          content:
            application/json:
              schema:
                type: object
              example:
                openapi: 3.1.0
        '400':
          $ref: '#/components/responses/Problem400'
        '414':
          $ref: '#/components/responses/Problem414'
        '429':
          $ref: '#/components/responses/Problem429'
        '500':
          $ref: '#/components/responses/Problem500'
        '503':
          $ref: '#/components/responses/Problem503'
openapi: 3.1.0
components:
  schemas:
    Diagnostic:
      type: object
      properties:
        code:
          type: string
          description: Stable, so a program may act on it.
        severity:
          type: string
          enum:
          - error
          - warning
          - note
        message:
          type: string
        file:
          type: string
          description: Within the upload; empty where there is none.
        line:
          type: integer
          description: From 1; 0 where there is none.
        column:
          type: integer
          description: From 1; 0 where there is none.
        source_line:
          type: string
          description: The text of that line, or empty.
        hint:
          type: string
          description: What to do, or empty.
      required:
      - code
      - column
      - file
      - hint
      - line
      - message
      - severity
      - source_line
      additionalProperties: false
    Problem:
      type: object
      properties:
        type:
          type: string
          description: Always `about:blank`; the diagnostics' codes say more.
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
          description: The first error.
        diagnostics:
          type: array
          minItems: 1
          items:
            $ref: '#/components/schemas/Diagnostic'
      required:
      - detail
      - diagnostics
      - status
      - title
      - type
      additionalProperties: false
    Envelope:
      type: object
      properties:
        format:
          type: string
          enum:
          - tdf
          - acs
          - json
          - yaml
          - hpi
          - ufo
          - ccx
          - gp3
          - kmp
          - sdz
          - zip
        document:
          type:
          - string
          - 'null'
          description: The result as text; null for an archive.
        document_base64:
          type:
          - string
          - 'null'
          description: The exact bytes of TDF, ACS or an archive.
        dialect:
          type:
          - string
          - 'null'
          description: That the files were read in; null where none was read.
        encoding:
          type:
          - string
          - 'null'
          description: Of the TDF or ACS text; null for an archive.
        diagnostics:
          type: array
          items:
            $ref: '#/components/schemas/Diagnostic'
      required:
      - diagnostics
      - dialect
      - document
      - document_base64
      - encoding
      - format
      additionalProperties: false
    ValueSource:
      type: object
      properties:
        value:
          type: string
        file:
          type: string
        line:
          type: integer
        parent:
          type: string
          description: Such as `template tank`; empty for the definition itself.
        operation:
          type: string
          description: Such as `$scale 1.5`; empty where the value is written out.
      required:
      - file
      - line
      - operation
      - parent
      - value
      additionalProperties: false
    ExplainedValue:
      type: object
      properties:
        path:
          type: array
          items:
            type: string
        value:
          type: string
        sources:
          type: array
          description: The one that counts, then those before it.
          items:
            $ref: '#/components/schemas/ValueSource'
      required:
      - path
      - sources
      - value
      additionalProperties: false
    Explanation:
      type: object
      properties:
        kind:
          type: string
        name:
          type: string
        file:
          type: string
        from_base:
          type: boolean
        values:
          type: array
          items:
            $ref: '#/components/schemas/ExplainedValue'
        diagnostics:
          type: array
          items:
            $ref: '#/components/schemas/Diagnostic'
      required:
      - diagnostics
      - file
      - from_base
      - kind
      - name
      - values
      additionalProperties: false
    Health:
      type: object
      properties:
        status:
          type: string
          enum:
          - ok
        version:
          type: string
      required:
      - status
      - version
      additionalProperties: false
    Base:
      type: object
      properties:
        name:
          type: string
          description: What a request gives as `base`.
        dialect:
          type: string
      required:
      - dialect
      - name
      additionalProperties: false
    Bases:
      type: object
      properties:
        bases:
          type: array
          items:
            $ref: '#/components/schemas/Base'
      required:
      - bases
      additionalProperties: false
    Limits:
      type: object
      properties:
        max_upload_bytes:
          type: integer
        max_unpacked_bytes:
          type: integer
        max_members:
          type: integer
        max_nesting:
          type: integer
        max_file_bytes:
          type: integer
        max_data_bytes:
          type: integer
        max_job_seconds:
          type: integer
        max_job_memory_bytes:
          type: integer
        max_jobs:
          type: integer
        max_queued_jobs:
          type: integer
        max_queue_seconds:
          type: integer
        max_idle_seconds:
          type: integer
      required:
      - max_data_bytes
      - max_file_bytes
      - max_idle_seconds
      - max_job_memory_bytes
      - max_job_seconds
      - max_jobs
      - max_members
      - max_nesting
      - max_queue_seconds
      - max_queued_jobs
      - max_unpacked_bytes
      - max_upload_bytes
      additionalProperties: false
    Catalog:
      description: A mod's contents as its engine reads them. `fields` and `figures` go by kind, then by key.
      type: object
      required:
      - version
      - dialect
      - units
      - weapons
      - features
      - menus
      - maps
      - assets
      - fields
      - figures
      - diagnostics
      - sides
      - over_base
      additionalProperties: false
      properties:
        version:
          type: integer
        dialect:
          type: string
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        units:
          type: array
          items:
            description: A unit. Lists hold the ids of other things.
            type: object
            required:
            - id
            - name
            - file
            - line
            - from_base
            - values
            - raw
            - references
            - derived
            - description
            - side
            - armor_class
            - weapons
            - wrecks
            - builders
            - builds
            - build_seconds
            - custom
            - outside
            - files
            - picture
            additionalProperties: false
            properties:
              id:
                type: string
              name:
                type: string
              file:
                type: string
              line:
                type: integer
              from_base:
                type: boolean
              values:
                type: object
                additionalProperties:
                  description: A value as the engine reads it; null when the text gives no finite number.
                  anyOf:
                  - type: boolean
                  - type: number
                  - type: string
                  - type: array
                    items:
                      type: string
                  - type: 'null'
              raw:
                type: object
                additionalProperties:
                  type: string
              references:
                type: object
                additionalProperties:
                  type:
                  - string
                  - 'null'
              derived:
                type: object
                additionalProperties:
                  type: number
              description:
                type: string
              side:
                type: string
              armor_class:
                type:
                - string
                - 'null'
              weapons:
                type: array
                items:
                  type: string
              wrecks:
                type: array
                items:
                  type: string
              builders:
                type: array
                items:
                  type: string
              builds:
                type: array
                items:
                  type: string
              build_seconds:
                type: object
                additionalProperties:
                  type: number
              custom:
                description: Spring's customParams, as loaded.
                type: object
                additionalProperties:
                  type: string
              outside:
                type: array
                items:
                  description: A name that neither the mod nor its base defines. `key` names it; for a unit's builder
                    that is `builders`.
                  type: object
                  required:
                  - kind
                  - id
                  - key
                  additionalProperties: false
                  properties:
                    kind:
                      type: string
                    id:
                      type: string
                    key:
                      type: string
              files:
                type: array
                items:
                  description: One of the mod's files. Size and checksum are null if it is damaged.
                  type: object
                  required:
                  - path
                  - role
                  - size
                  - sha256
                  additionalProperties: false
                  properties:
                    path:
                      type: string
                    role:
                      type: string
                    size:
                      type:
                      - integer
                      - 'null'
                    sha256:
                      type:
                      - string
                      - 'null'
              picture:
                description: 'A PNG, as a data: URL or a path in the folder of pictures. Null if pictures were not
                  asked for, or there is none.'
                type:
                - string
                - 'null'
        weapons:
          type: array
          items:
            description: A weapon, with the units that fire it and those that explode as it.
            type: object
            required:
            - id
            - name
            - file
            - line
            - from_base
            - values
            - raw
            - references
            - derived
            - damage
            - carriers
            - explosion_of
            - custom
            - outside
            - target_damage
            - targets
            additionalProperties: false
            properties:
              id:
                type: string
              name:
                type: string
              file:
                type: string
              line:
                type: integer
              from_base:
                type: boolean
              values:
                type: object
                additionalProperties:
                  description: A value as the engine reads it; null when the text gives no finite number.
                  anyOf:
                  - type: boolean
                  - type: number
                  - type: string
                  - type: array
                    items:
                      type: string
                  - type: 'null'
              raw:
                type: object
                additionalProperties:
                  type: string
              references:
                type: object
                additionalProperties:
                  type:
                  - string
                  - 'null'
              derived:
                type: object
                additionalProperties:
                  type: number
              damage:
                type: object
                additionalProperties:
                  type: number
              carriers:
                type: array
                items:
                  type: string
              explosion_of:
                type: array
                items:
                  type: string
              custom:
                description: Spring's customParams, as loaded.
                type: object
                additionalProperties:
                  type: string
              outside:
                type: array
                items:
                  description: A name that neither the mod nor its base defines. `key` names it; for a unit's builder
                    that is `builders`.
                  type: object
                  required:
                  - kind
                  - id
                  - key
                  additionalProperties: false
                  properties:
                    kind:
                      type: string
                    id:
                      type: string
                    key:
                      type: string
              target_damage:
                description: Damage per hit against what the weapon is meant for.
                type: number
              targets:
                description: The keys of `damage` that take `target_damage`; empty if that is the default.
                type: array
                items:
                  type: string
        features:
          type: array
          items:
            description: A wreck, a tree or the like.
            type: object
            required:
            - id
            - name
            - file
            - line
            - from_base
            - values
            - raw
            - references
            - derived
            - wreck_of
            - custom
            - outside
            additionalProperties: false
            properties:
              id:
                type: string
              name:
                type: string
              file:
                type: string
              line:
                type: integer
              from_base:
                type: boolean
              values:
                type: object
                additionalProperties:
                  description: A value as the engine reads it; null when the text gives no finite number.
                  anyOf:
                  - type: boolean
                  - type: number
                  - type: string
                  - type: array
                    items:
                      type: string
                  - type: 'null'
              raw:
                type: object
                additionalProperties:
                  type: string
              references:
                type: object
                additionalProperties:
                  type:
                  - string
                  - 'null'
              derived:
                type: object
                additionalProperties:
                  type: number
              wreck_of:
                type: array
                items:
                  type: string
              custom:
                description: Spring's customParams, as loaded.
                type: object
                additionalProperties:
                  type: string
              outside:
                type: array
                items:
                  description: A name that neither the mod nor its base defines. `key` names it; for a unit's builder
                    that is `builders`.
                  type: object
                  required:
                  - kind
                  - id
                  - key
                  additionalProperties: false
                  properties:
                    kind:
                      type: string
                    id:
                      type: string
                    key:
                      type: string
        menus:
          type: array
          items:
            description: What the builder `id` can build, and the entries that the engine ignores.
            type: object
            required:
            - id
            - units
            - entries
            - ignored
            - player_units
            - computer_units
            additionalProperties: false
            properties:
              id:
                type: string
              units:
                type: array
                items:
                  type: string
              entries:
                type: array
                items:
                  description: One entry of a build menu. `reason` says why the engine ignores it.
                  type: object
                  required:
                  - id
                  - page
                  - button
                  - file
                  - line
                  - reason
                  - source
                  additionalProperties: false
                  properties:
                    id:
                      type: string
                    page:
                      type:
                      - integer
                      - 'null'
                    button:
                      type:
                      - integer
                      - 'null'
                    file:
                      type: string
                    line:
                      type: integer
                    reason:
                      type:
                      - string
                      - 'null'
                    source:
                      type: string
                      enum:
                      - list
                      - page
                      - entry
              ignored:
                type: array
                items:
                  description: One entry of a build menu. `reason` says why the engine ignores it.
                  type: object
                  required:
                  - id
                  - page
                  - button
                  - file
                  - line
                  - reason
                  - source
                  additionalProperties: false
                  properties:
                    id:
                      type: string
                    page:
                      type:
                      - integer
                      - 'null'
                    button:
                      type:
                      - integer
                      - 'null'
                    file:
                      type: string
                    line:
                      type: integer
                    reason:
                      type:
                      - string
                      - 'null'
                    source:
                      type: string
                      enum:
                      - list
                      - page
                      - entry
              player_units:
                type: array
                items:
                  type: string
              computer_units:
                type: array
                items:
                  type: string
        maps:
          type: array
          items:
            description: A map. `start_positions` and `svg` show its largest game.
            type: object
            required:
            - id
            - name
            - file
            - line
            - from_base
            - description
            - claimed_players
            - supported_players
            - min_wind
            - max_wind
            - tidal_strength
            - gravity
            - width
            - height
            - start_positions
            - schemas
            - svg
            - values
            - raw
            - size
            - is_mission
            - files
            - picture
            additionalProperties: false
            properties:
              id:
                type: string
              name:
                type: string
              file:
                type: string
              line:
                type: integer
              from_base:
                type: boolean
              description:
                description: A value as the engine reads it; null when the text gives no finite number.
                anyOf:
                - type: boolean
                - type: number
                - type: string
                - type: array
                  items:
                    type: string
                - type: 'null'
              claimed_players:
                description: A value as the engine reads it; null when the text gives no finite number.
                anyOf:
                - type: boolean
                - type: number
                - type: string
                - type: array
                  items:
                    type: string
                - type: 'null'
              supported_players:
                type: array
                items:
                  type: integer
              min_wind:
                description: A value as the engine reads it; null when the text gives no finite number.
                anyOf:
                - type: boolean
                - type: number
                - type: string
                - type: array
                  items:
                    type: string
                - type: 'null'
              max_wind:
                description: A value as the engine reads it; null when the text gives no finite number.
                anyOf:
                - type: boolean
                - type: number
                - type: string
                - type: array
                  items:
                    type: string
                - type: 'null'
              tidal_strength:
                description: A value as the engine reads it; null when the text gives no finite number.
                anyOf:
                - type: boolean
                - type: number
                - type: string
                - type: array
                  items:
                    type: string
                - type: 'null'
              gravity:
                description: A value as the engine reads it; null when the text gives no finite number.
                anyOf:
                - type: boolean
                - type: number
                - type: string
                - type: array
                  items:
                    type: string
                - type: 'null'
              width:
                type:
                - integer
                - 'null'
              height:
                type:
                - integer
                - 'null'
              start_positions:
                type: array
                items:
                  description: 'Where a player, counted from 1, starts: pixels from the top left corner.'
                  type: object
                  required:
                  - player
                  - x
                  - z
                  additionalProperties: false
                  properties:
                    player:
                      type: integer
                    x:
                      type: number
                    z:
                      type: number
              schemas:
                type: array
                items:
                  description: One set-up of a map, the games that take it, and how many of each unit and feature
                    it places.
                  type: object
                  required:
                  - id
                  - type
                  - ignored
                  - players
                  - difficulties
                  - start_positions
                  - units
                  - features
                  - values
                  - picture
                  additionalProperties: false
                  properties:
                    id:
                      type: string
                    type:
                      type: string
                    ignored:
                      type:
                      - string
                      - 'null'
                    players:
                      type: array
                      items:
                        type: integer
                    difficulties:
                      type: array
                      items:
                        type: string
                    start_positions:
                      type: array
                      items:
                        description: 'Where a player, counted from 1, starts: pixels from the top left corner.'
                        type: object
                        required:
                        - player
                        - x
                        - z
                        additionalProperties: false
                        properties:
                          player:
                            type: integer
                          x:
                            type: number
                          z:
                            type: number
                    units:
                      type: object
                      additionalProperties:
                        type: integer
                    features:
                      type: object
                      additionalProperties:
                        type: integer
                    values:
                      type: object
                      additionalProperties:
                        description: A value as the engine reads it; null when the text gives no finite number.
                        anyOf:
                        - type: boolean
                        - type: number
                        - type: string
                        - type: array
                          items:
                            type: string
                        - type: 'null'
                    picture:
                      description: 'A PNG, as a data: URL or a path in the folder of pictures. Null if pictures
                        were not asked for, or there is none.'
                      type:
                      - string
                      - 'null'
              svg:
                type: string
              values:
                type: object
                additionalProperties:
                  description: A value as the engine reads it; null when the text gives no finite number.
                  anyOf:
                  - type: boolean
                  - type: number
                  - type: string
                  - type: array
                    items:
                      type: string
                  - type: 'null'
              raw:
                type: object
                additionalProperties:
                  type: string
              size:
                description: As players write it, such as 9 x 17.
                type:
                - string
                - 'null'
              is_mission:
                type: boolean
              files:
                type: array
                items:
                  description: One of the mod's files. Size and checksum are null if it is damaged.
                  type: object
                  required:
                  - path
                  - role
                  - size
                  - sha256
                  additionalProperties: false
                  properties:
                    path:
                      type: string
                    role:
                      type: string
                    size:
                      type:
                      - integer
                      - 'null'
                    sha256:
                      type:
                      - string
                      - 'null'
              picture:
                description: 'A PNG, as a data: URL or a path in the folder of pictures. Null if pictures were not
                  asked for, or there is none.'
                type:
                - string
                - 'null'
        assets:
          type: array
          items:
            description: A Trainz asset. Its id is user:content, the same for every version.
            type: object
            required:
            - id
            - name
            - file
            - line
            - from_base
            - kuid
            - version
            - kind
            - build
            - dependencies
            - raw
            additionalProperties: false
            properties:
              id:
                type: string
              name:
                type: string
              file:
                type: string
              line:
                type: integer
              from_base:
                type: boolean
              kuid:
                type:
                - string
                - 'null'
              version:
                type:
                - integer
                - 'null'
              kind:
                type:
                - string
                - 'null'
              build:
                type:
                - string
                - 'null'
              dependencies:
                type: array
                items:
                  description: An entry of a kuid-table. `included` is true when the asset is in this catalog.
                  type: object
                  required:
                  - id
                  - kuid
                  - version
                  - name
                  - included
                  additionalProperties: false
                  properties:
                    id:
                      type: string
                    kuid:
                      type: string
                    version:
                      type: integer
                    name:
                      type:
                      - string
                      - 'null'
                    included:
                      type: boolean
              raw:
                type: object
                additionalProperties:
                  type: string
        fields:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              description: How to show a key of `values`.
              type: object
              required:
              - label
              - unit
              - group
              additionalProperties: false
              properties:
                label:
                  type: string
                unit:
                  type: string
                group:
                  type: string
        figures:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              description: How to show a key of `derived`, and how it is worked out.
              type: object
              required:
              - label
              - unit
              - formula
              additionalProperties: false
              properties:
                label:
                  type: string
                unit:
                  type: string
                formula:
                  type: string
        diagnostics:
          type: array
          items:
            description: A diagnostic. A line or column of 0 means that there is none.
            type: object
            required:
            - code
            - severity
            - message
            - file
            - line
            - column
            - source_line
            - hint
            additionalProperties: false
            properties:
              code:
                type: string
              severity:
                type: string
                enum:
                - error
                - warning
                - note
              message:
                type: string
              file:
                type: string
              line:
                type: integer
              column:
                type: integer
              source_line:
                type: string
              hint:
                type: string
        sides:
          type: array
          items:
            description: A side. Only one that the game declares has a starting unit and a file.
            type: object
            required:
            - id
            - start_unit
            - file
            - line
            additionalProperties: false
            properties:
              id:
                type: string
              start_unit:
                type:
                - string
                - 'null'
              file:
                type:
                - string
                - 'null'
              line:
                type:
                - integer
                - 'null'
        over_base:
          anyOf:
          - description: What the mod does to the game beneath it.
            type: object
            required:
            - adds
            - overrides
            - hides
            - replaced_files
            additionalProperties: false
            properties:
              adds:
                type: array
                items:
                  description: A definition that the base lacks.
                  type: object
                  required:
                  - kind
                  - id
                  - file
                  additionalProperties: false
                  properties:
                    kind:
                      type: string
                    id:
                      type: string
                    file:
                      type: string
              overrides:
                type: array
                items:
                  description: A definition that takes the place of the base's.
                  type: object
                  required:
                  - kind
                  - id
                  - file
                  - base_file
                  - in_effect
                  additionalProperties: false
                  properties:
                    kind:
                      type: string
                    id:
                      type: string
                    file:
                      type: string
                    base_file:
                      type: string
                    in_effect:
                      description: False where the game keeps the base's after all, or may.
                      type: boolean
              hides:
                type: array
                items:
                  description: Something of the base's that is gone, with the mod's file that causes it.
                  type: object
                  required:
                  - kind
                  - id
                  - file
                  - hidden_by
                  - used_by
                  additionalProperties: false
                  properties:
                    kind:
                      type: string
                    id:
                      type: string
                    file:
                      type: string
                    hidden_by:
                      type:
                      - string
                      - 'null'
                    used_by:
                      type: array
                      items:
                        type: string
              replaced_files:
                type: array
                items:
                  type: string
          - type: 'null'
    Changed:
      type: object
      required:
      - version
      - files
      - diff
      - diagnostics
      properties:
        version:
          type: integer
          enum:
          - 1
        files:
          type: array
          items:
            type: object
            required:
            - path
            - content_base64
            properties:
              path:
                type: string
                description: Relative to the mod's root. In a project, that of the YAML.
              content_base64:
                type:
                - string
                - 'null'
                description: The new bytes; null for a file that is removed.
        diff:
          $ref: '#/components/schemas/Diff'
        diagnostics:
          type: array
          items:
            type: object
            required:
            - code
            - severity
            - message
            - file
            - line
            - column
            - source_line
            - hint
            properties:
              code:
                type: string
                description: The rule's stable name.
              severity:
                enum:
                - error
                - warning
                - note
              message:
                type: string
              file:
                type: string
                description: Relative to the mod's root.
              line:
                type: integer
                minimum: 0
                description: From 1; 0 if there is no such place.
              column:
                type: integer
                minimum: 0
                description: From 1; 0 if there is no such place.
              source_line:
                type: string
              hint:
                type: string
    Diff:
      type: object
      required:
      - version
      - old
      - new
      - dialect
      - dialect_assumed
      - addon
      - as_written
      - summary
      - counts
      - changes
      - formatting_only
      - unreadable
      - not_analysed
      - moved
      - diagnostics
      - fixed
      - hidden
      - units
      properties:
        version:
          type: integer
          enum:
          - 1
        old:
          type: string
        new:
          type: string
        dialect:
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        dialect_assumed:
          type: boolean
        changes:
          type: array
          items:
            $ref: '#/components/schemas/DiffChange'
        formatting_only:
          type: array
          items:
            type: string
          description: Data files whose bytes differ, though no value does.
        unreadable:
          type: array
          items:
            type: string
          description: Changed files that the game cannot read, in either version.
        not_analysed:
          type: array
          items:
            type: object
            required:
            - file
            - status
            properties:
              file:
                type: string
              status:
                enum:
                - added
                - removed
                - changed
              note:
                type: string
              role:
                type: string
                description: What the file is to its units, such as script, model or picture.
              units:
                type: array
                items:
                  type: string
                description: The units that use it.
            additionalProperties: false
          description: Changed files that are not TDF or ACS text, and submodules.
        moved:
          type: array
          items:
            type: object
            required:
            - old
            - new
            properties:
              old:
                type: string
              new:
                type: string
            additionalProperties: false
        diagnostics:
          type: array
          items:
            $ref: '#/components/schemas/DiffDiagnostic'
          description: The findings that the new version introduces, and why files are unreadable.
        fixed:
          type: integer
          minimum: 0
          description: Findings that only the old version has.
        hidden:
          type: integer
          minimum: 0
          description: Changes that the filters left out.
        units:
          type: object
          additionalProperties:
            type: object
            required:
            - title
            - side
            properties:
              title:
                type: string
              side:
                type: string
            additionalProperties: false
          description: The units that the changes name, by ID.
        addon:
          type: boolean
          description: The new side was read as an add-on, installed over the old.
        as_written:
          type: boolean
          description: The game has Lua that was not run, so values are as the text gives them.
        summary:
          type: array
          items:
            type: string
          description: The sentences that every format opens with. None holds text from the mod.
        counts:
          type: object
          description: The changes that have an effect, by kind.
          additionalProperties:
            type: object
            required:
            - changed
            - added
            - removed
            properties:
              changed:
                type: integer
                minimum: 0
              added:
                type: integer
                minimum: 0
              removed:
                type: integer
                minimum: 0
            additionalProperties: false
      additionalProperties: false
    DiffChange:
      type: object
      required:
      - kind
      - id
      - status
      - effect
      - affects
      - fields
      properties:
        kind:
          enum:
          - unit
          - weapon
          - feature
          - menu
          - map
          - asset
          - moveclass
          - armor
          - sound
          - side
          - buildlist
          - menuentry
          - file
        id:
          type: string
          description: As spelt. NAME~2 is a further definition of the same name.
        status:
          enum:
          - added
          - removed
          - changed
        effect:
          enum:
          - gameplay
          - none
          description: none only where undisputed rules show that the engine sees no difference.
        reason:
          type: string
          description: Why there is no effect.
        title:
          type: string
          description: The name that players see.
        file:
          type: string
        line:
          type: integer
          minimum: 0
        old_file:
          type: string
          description: Set when the old version is in another file.
        renamed_from:
          type: string
        notes:
          type: array
          items:
            type: string
        added:
          type: array
          items:
            type: string
          description: For a menu, the units that joined it.
        removed:
          type: array
          items:
            type: string
          description: For a menu, the units that left it.
        highlights:
          type: array
          items:
            type: string
          description: The main values of something new.
        affects:
          type: array
          items:
            type: string
          description: The units that changed through this definition.
        fields:
          type: array
          items:
            $ref: '#/components/schemas/DiffField'
        figures:
          type: array
          items:
            $ref: '#/components/schemas/DiffFigure'
        description:
          type: string
          description: For a new unit, what the game says of it.
        mod:
          type: string
          description: The folder of its mod, where the sources hold several.
        buttons:
          type: array
          description: For a menu, where the units that joined it stand. Page 2 is the first build page.
          items:
            type: object
            required:
            - unit
            - page
            - button
            properties:
              unit:
                type: string
              page:
                type: integer
              button:
                type: integer
            additionalProperties: false
      additionalProperties: false
      if:
        properties:
          effect:
            const: none
      then:
        required:
        - reason
    DiffField:
      type: object
      required:
      - path
      - old
      - new
      - effect
      properties:
        path:
          type: array
          items:
            type: string
          minItems: 1
          description: The names from inside the definition down to the key.
        old:
          type:
          - string
          - 'null'
          description: The text, or null where it is absent.
        new:
          type:
          - string
          - 'null'
          description: The text, or null where it is absent.
        effect:
          enum:
          - gameplay
          - none
          description: none only where undisputed rules show that the engine sees no difference.
        reason:
          type: string
          description: Why there is no effect.
        file:
          type: string
        line:
          type: integer
          minimum: 0
          description: In the new version; in the old one for a removed value.
        label:
          type: string
        unit:
          type: string
        group:
          type: string
          description: The key's subject, such as cost or art.
        percent:
          type: number
        added:
          type: array
          items:
            type: string
          description: For a list of words, the new ones.
        removed:
          type: array
          items:
            type: string
        note:
          type: string
        section:
          description: 'It stands for a whole section: an empty one, or an item placed on a map.'
          type: boolean
          not:
            const: false
        type:
          type: string
          description: The key's type, such as int, flag or ref:weapon.
        default:
          type: number
          description: The number that the absent side stands for.
        section_depth:
          type: integer
          minimum: 1
          description: How many names of the path lead to a section that came or went as a whole.
        via:
          type: string
          description: The Lua file that gave the value.
        written:
          type: object
          required:
          - old
          - new
          properties:
            old:
              type:
              - string
              - 'null'
            new:
              type:
              - string
              - 'null'
          additionalProperties: false
          description: The values in the text, where that was edited and Lua then altered it.
        swap:
          $ref: '#/components/schemas/DiffChange'
          description: The weapon that the key now names, held against the one that it named before.
      additionalProperties: false
      if:
        properties:
          effect:
            const: none
      then:
        required:
        - reason
    DiffFigure:
      type: object
      required:
      - label
      - old
      - new
      - unit
      - formula
      properties:
        label:
          type: string
        old:
          type:
          - number
          - 'null'
        new:
          type:
          - number
          - 'null'
        unit:
          type: string
        formula:
          type: string
      additionalProperties: false
    DiffDiagnostic:
      type: object
      required:
      - code
      - severity
      - message
      - file
      - line
      - column
      - source_line
      - hint
      - side
      properties:
        code:
          type: string
        severity:
          enum:
          - error
          - warning
          - note
        message:
          type: string
        file:
          type: string
        line:
          type: integer
          minimum: 0
        column:
          type: integer
          minimum: 0
        source_line:
          type: string
        hint:
          type: string
        side:
          enum:
          - old
          - new
      additionalProperties: false
    Lint:
      type: object
      required:
      - version
      - dialect
      - files
      - counts
      - diagnostics
      - findings
      - fixable
      properties:
        version:
          type: integer
          enum:
          - 1
        dialect:
          type: string
          description: The dialect that the files were read in.
        files:
          type: integer
          minimum: 0
          description: How many data files were checked.
        findings:
          type: array
          description: 'One for each cause, the gravest first: the positions of its places in `diagnostics`.'
          items:
            type: array
            minItems: 1
            items:
              type: integer
              minimum: 0
        fixable:
          type: integer
          minimum: 0
          description: How many diagnostics --fix mends.
        fixed:
          type: integer
          minimum: 0
          description: 'With --since: how many diagnostics are gone.'
        over_base:
          type: object
          description: 'With a base: what the mod adds, overrides and hides, as in the catalog.'
          required:
          - adds
          - overrides
          - hides
          - replaced_files
        counts:
          type: object
          description: Of the diagnostics.
          required:
          - error
          - warning
          - note
          additionalProperties:
            type: integer
            minimum: 0
        diagnostics:
          type: array
          description: One for each place, notes included.
          items:
            type: object
            required:
            - code
            - severity
            - message
            - file
            - line
            - column
            - source_line
            - hint
            properties:
              code:
                type: string
                description: The rule's stable name.
              severity:
                enum:
                - error
                - warning
                - note
              message:
                type: string
              file:
                type: string
                description: Relative to the mod's root.
              line:
                type: integer
                minimum: 0
                description: From 1; 0 if there is no such place.
              column:
                type: integer
                minimum: 0
                description: From 1; 0 if there is no such place.
              source_line:
                type: string
              hint:
                type: string
    Lossless:
      description: A TDF or ACS file as ordered arrays of nodes. Spacing is optional on input.
      type: object
      required:
      - format
      - nodes
      properties:
        format:
          const: tdfkit
        version:
          type: integer
          enum:
          - 1
        dialect:
          enum:
          - ta
          - kingdoms
          - spring
          - trainz
        encoding:
          type: string
          description: Of the TDF or ACS text.
        style:
          type: object
          description: The layout of every node that has no shape of its own.
          additionalProperties: false
          properties:
            newline:
              enum:
              - crlf
              - lf
            indent:
              type: string
              pattern: ^[ \t]{0,16}$
            braces:
              enum:
              - aligned
              - indented
              - same-line
            bom:
              type: boolean
            final-newline:
              type: boolean
            usual:
              type: object
              additionalProperties:
                $ref: '#/components/schemas/LosslessShape'
        nodes:
          $ref: '#/components/schemas/LosslessNodes'
    LosslessShape:
      type: string
      description: 'Spacing only: _ stands for the name and the value, # for a comment.'
    LosslessSource:
      type: string
      description: An unusual spelling, used for as long as it means the same.
    LosslessNodes:
      type: array
      items:
        oneOf:
        - $ref: '#/components/schemas/LosslessFieldNode'
        - $ref: '#/components/schemas/LosslessSectionNode'
        - $ref: '#/components/schemas/LosslessCommentNode'
        - $ref: '#/components/schemas/LosslessBlankNode'
        - $ref: '#/components/schemas/LosslessRawNode'
    LosslessFieldNode:
      type: object
      required:
      - type
      - name
      - value
      additionalProperties: false
      properties:
        type:
          const: field
        name:
          type: string
        value:
          type: string
        kind:
          enum:
          - 'null'
          - number
          - numbers
          - string
          - kuid
          description: In ACS text only.
        comment:
          type: string
          description: On the same line.
        shape:
          $ref: '#/components/schemas/LosslessShape'
        source:
          $ref: '#/components/schemas/LosslessSource'
    LosslessSectionNode:
      type: object
      required:
      - type
      - name
      - nodes
      additionalProperties: false
      properties:
        type:
          const: section
        name:
          type: string
        comment:
          type: string
          description: On the line of the name.
        shape:
          $ref: '#/components/schemas/LosslessShape'
        source:
          $ref: '#/components/schemas/LosslessSource'
        open:
          $ref: '#/components/schemas/LosslessShape'
        close:
          $ref: '#/components/schemas/LosslessShape'
        nodes:
          $ref: '#/components/schemas/LosslessNodes'
    LosslessCommentNode:
      type: object
      required:
      - type
      - text
      additionalProperties: false
      properties:
        type:
          const: comment
        text:
          type: string
          description: One line, without //. A block comment keeps its /* and */.
        shape:
          $ref: '#/components/schemas/LosslessShape'
    LosslessBlankNode:
      type: object
      required:
      - type
      additionalProperties: false
      properties:
        type:
          const: blank
        shape:
          $ref: '#/components/schemas/LosslessShape'
    LosslessRawNode:
      type: object
      required:
      - type
      - text
      additionalProperties: false
      properties:
        type:
          const: raw
        text:
          type: string
          description: The unread rest of the file, one Windows-1252 character a byte.
    Table:
      type: object
      required:
      - version
      - kind
      - columns
      - rows
      - diagnostics
      properties:
        version:
          type: integer
          enum:
          - 1
        kind:
          type: string
        columns:
          type: array
          items:
            type: object
            required:
            - name
            - label
            - unit
            - type
            - editable
            properties:
              name:
                type: string
                description: The key of this column in each row.
              label:
                type: string
              unit:
                type: string
              type:
                enum:
                - text
                - number
                - flag
                - list
              editable:
                type: boolean
                description: False for the id and for what is derived.
        rows:
          type: array
          items:
            type: object
            required:
            - id
            additionalProperties:
              type:
              - string
              - number
              - boolean
              - array
              - 'null'
              items:
                type: string
        diagnostics:
          type: array
          items:
            type: object
            required:
            - code
            - severity
            - message
            - file
            - line
            - column
            - source_line
            - hint
            properties:
              code:
                type: string
                description: The rule's stable name.
              severity:
                enum:
                - error
                - warning
                - note
              message:
                type: string
              file:
                type: string
                description: Relative to the mod's root.
              line:
                type: integer
                minimum: 0
                description: From 1; 0 if there is no such place.
              column:
                type: integer
                minimum: 0
                description: From 1; 0 if there is no such place.
              source_line:
                type: string
              hint:
                type: string
    Uses:
      type: object
      required:
      - version
      - kind
      - id
      - uses
      properties:
        version:
          type: integer
          enum:
          - 1
        kind:
          type: string
        id:
          type: string
        uses:
          type: array
          items:
            type: object
            required:
            - role
            - file
            - line
            - what
            - from_base
            properties:
              role:
                enum:
                - definition
                - reference
                - file
                - mention
                description: A file is found by the name. A mention is what rename leaves alone.
              file:
                type: string
                description: Relative to the root of the mod, or of the base.
              line:
                type: integer
                minimum: 0
                description: From 1; 0 for a whole file.
              what:
                type: string
              from_base:
                type: boolean
    Plain:
      type: object
      description: 'What the engine reads: nested objects of text.'
    Converted:
      anyOf:
      - $ref: '#/components/schemas/Lossless'
      - $ref: '#/components/schemas/Envelope'
      - $ref: '#/components/schemas/Plain'
    Linted:
      anyOf:
      - $ref: '#/components/schemas/Lint'
      - $ref: '#/components/schemas/Changed'
    Sarif:
      type: object
      description: A SARIF 2.1.0 log.
      required:
      - version
      - runs
  responses:
    Problem400:
      description: The request is wrongly made.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Bad Request
            status: 400
            detail: the query parameter 'too' is not known
            diagnostics:
            - code: bad-parameter
              severity: error
              message: the query parameter 'too' is not known
              file: ''
              line: 0
              column: 0
              source_line: ''
              hint: ''
    Problem401:
      description: API keys are in use, and the request has no valid one.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Unauthorized
            status: 401
            detail: this service needs an API key
            diagnostics:
            - code: unauthorized
              severity: error
              message: this service needs an API key
              file: ''
              line: 0
              column: 0
              source_line: ''
              hint: ''
    Problem404:
      description: There is no such thing.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Not Found
            status: 404
            detail: nothing is served at this path
            diagnostics:
            - code: not-found
              severity: error
              message: nothing is served at this path
              file: ''
              line: 0
              column: 0
              source_line: ''
              hint: ''
    Problem408:
      description: The upload stalled.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Request Timeout
            status: 408
            detail: the rest of the body did not arrive in time
            diagnostics:
            - code: upload-stalled
              severity: error
              message: the rest of the body did not arrive in time
              file: ''
              line: 0
              column: 0
              source_line: ''
              hint: ''
    Problem413:
      description: Past a limit of size, time or memory.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Content Too Large
            status: 413
            detail: the job took more than 120 s, which is the limit
            diagnostics:
            - code: time-limit
              severity: error
              message: the job took more than 120 s, which is the limit
              file: ''
              line: 0
              column: 0
              source_line: ''
              hint: ''
    Problem414:
      description: The URL is too long.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: URI Too Long
            status: 414
            detail: the URL is too long
            diagnostics:
            - code: bad-request
              severity: error
              message: the URL is too long
              file: ''
              line: 0
              column: 0
              source_line: ''
              hint: ''
    Problem422:
      description: The content is at fault.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Unprocessable Content
            status: 422
            detail: not an HPI, zip, 7z or tar archive
            diagnostics:
            - code: bad-archive
              severity: error
              message: not an HPI, zip, 7z or tar archive
              file: ''
              line: 0
              column: 0
              source_line: ''
              hint: ''
    Problem429:
      description: Past the proxy's rate limit. See `Retry-After`.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Too Many Requests
            status: 429
            detail: too many requests; slow down
            diagnostics:
            - code: rate-limit
              severity: error
              message: too many requests; slow down
              file: ''
              line: 0
              column: 0
              source_line: ''
              hint: ''
    Problem500:
      description: The service failed.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Internal Server Error
            status: 500
            detail: the job's process died
            diagnostics:
            - code: internal-error
              severity: error
              message: the job's process died
              file: ''
              line: 0
              column: 0
              source_line: ''
              hint: ''
    Problem503:
      description: The service is busy. See `Retry-After`.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Service Unavailable
            status: 503
            detail: too many jobs are waiting; try again shortly
            diagnostics:
            - code: busy
              severity: error
              message: too many jobs are waiting; try again shortly
              file: ''
              line: 0
              column: 0
              source_line: ''
              hint: ''
  headers:
    X-Tdfkit-Dialect:
      description: The dialect that the files were read in.
      schema:
        type: string
      example: ta
    X-Tdfkit-Warnings:
      description: The code of each kind of warning, if there are any.
      schema:
        type: string
      example: bom, repeated-key
    X-Tdfkit-Errors:
      description: The code of each kind of error that did not stop the operation.
      schema:
        type: string
      example: unclosed-section
    X-Request-Id:
      description: Names the request in the log. One that the request carries is kept.
      schema:
        type: string
      example: 5f0c1b7e9a3d2c48
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
    apiKey:
      type: apiKey
      in: header
      name: X-API-Key
