import{f as o}from"./chunk-U2LSMRQF.js";import"./chunk-VHY7RPOL.js";import"./chunk-27POGWGN.js";import"./chunk-MZGP2PVR.js";import"./chunk-UIZAMOUB.js";export{o as LevelPicker};
